package org.slipway.model.sim.fault;

import java.util.List;
import java.util.Optional;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.scenario.Fault;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.placement.Candidates;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.time.Times;

/**
 * What a backfill pass with slow tests spends on one job that cannot start now. Each of its will-run tests ends running jobs in order,
 * and selects nodes again after each.
 *
 * @param tests two for a job that may share nodes, once exclusive and once shared; one if its features have a count
 * @param ended the running jobs that end by its start
 * @param relevant those of them on nodes that it could use, which are all that a mended scheduler selects after
 */
public record TestCost(int tests, int ended, int relevant, long microsEach) {
    /** Empty unless the scenario has slow tests. The start is {@link Times#NONE} if none was found. */
    public static Optional<TestCost> of(Snapshot snapshot, Demand demand, long start, List<Plan.Slot> running) {
        for (Fault fault : snapshot.faults()) {
            if (fault instanceof Fault.SlowTests slow) {
                Candidates candidates = demand.candidates();
                List<NodeSet> ended = running.stream()
                        .filter(slot -> start == Times.NONE || slot.end() <= start)
                        .map(slot -> slot.allocation().nodes())
                        .toList();
                long relevant = ended.stream()
                        .filter(nodes -> candidates.capable().count(nodes) > 0)
                        .count();
                int tests = demand.allocator().whole() || !candidates.counted().isEmpty() ? 1 : 2;
                return Optional.of(new TestCost(tests, ended.size(), (int) relevant, slow.micros()));
            }
        }
        return Optional.empty();
    }

    public long selections() {
        return (long) tests * ended;
    }

    public long micros() {
        return selections() * microsEach;
    }
}

package org.slipway.model.schedulers.slurm.backfill;

import org.slipway.model.sched.availability.Occupancy;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.time.Times;

/**
 * The order in which nodes come to have useful room for one kind of need, as running jobs reach their limits. Jobs that
 * start later only delay that, so it holds as a bound until a job ends.
 */
final class Readiness {
    private final int[] nodes;
    private final long[] times;
    private final NodeMask ready;
    private int size;
    private int shown;

    /** Leaves {@code sweep}, which must begin as the present, with every running job ended. */
    Readiness(Demand demand, RunningJobs running, Occupancy sweep, Hardware hardware) {
        nodes = new int[hardware.nodes()];
        times = new long[hardware.nodes()];
        ready = new NodeMask(hardware.nodes());
        NodeMask open = sweep.openTo(demand);
        for (int node = open.next(0); node >= 0; node = open.next(node + 1)) {
            look(demand, sweep, node, Times.NONE);
        }
        // What is not waited for can lapse at any time.
        int awaited = running.awaited();
        for (int i = awaited; i < running.size(); i++) {
            end(demand, running, i, sweep, Times.NONE);
        }
        for (int i = 0; i < awaited; i++) {
            end(demand, running, i, sweep, running.end(i));
        }
        shown = size;
    }

    private void end(Demand demand, RunningJobs running, int job, Occupancy sweep, long time) {
        running.apply(job, sweep, 1);
        if (running.onlyNode(job) >= 0) {
            look(demand, sweep, running.onlyNode(job), time);
        } else {
            running.nodes(job).forEach(node -> look(demand, sweep, node, time));
        }
    }

    private void look(Demand demand, Occupancy sweep, int node, long time) {
        if (!ready.has(node) && sweep.mostRoom(demand, node) >= demand.leastUseful()) {
            ready.set(node, true);
            nodes[size] = node;
            times[size++] = time;
        }
    }

    /** The only nodes that can have useful room by a time. The mask is reused by the next call. */
    NodeMask by(long time) {
        while (shown < size && times[shown] <= time) {
            ready.set(nodes[shown++], true);
        }
        while (shown > 0 && times[shown - 1] > time) {
            ready.set(nodes[--shown], false);
        }
        return ready;
    }
}

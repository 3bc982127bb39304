package org.slipway.model.sim.fault;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Fault;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.Tenancy;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Tasks;
import org.slipway.model.workload.Allocation;

/**
 * Where a fault has the scheduler believe something that is not so.
 *
 * @param real the running task that it misjudges, if any
 * @param believed what it takes to be there instead; null if it overlooks the task
 */
public record StateMismatch(
        Fault fault, Plan.@Nullable Slot real, @Nullable Booking believed) {
    /** Those of a scenario's faults that act at a time, given what runs then. */
    public static List<StateMismatch> at(long now, Snapshot snapshot, Tasks tasks, List<Plan.Slot> running) {
        List<StateMismatch> mismatches = new ArrayList<>();
        for (Fault fault : snapshot.faults()) {
            if (fault instanceof Fault.WrongBooks books) {
                running.stream()
                        .filter(slot -> slot.start() <= snapshot.now()
                                && tasks.job(slot.job()).id().equals(books.job()))
                        .forEach(slot -> mismatches.add(
                                new StateMismatch(fault, slot, booking(slot.start(), slot.end(), books.believed()))));
            } else if (fault instanceof Fault.StuckNodes stuck && stuck.start() <= now && now < stuck.end()) {
                mismatches.add(new StateMismatch(
                        fault,
                        null,
                        booking(now, now + stuck.delay(), Allocation.whole(stuck.nodes(), snapshot.cluster()))));
            } else if (fault instanceof Fault.OverlookedBlocks) {
                NodeSet firstBusy = running.stream()
                        .map(Plan.Slot::allocation)
                        .filter(held -> (held.wiring().parts() & 1) != 0)
                        .map(Allocation::nodes)
                        .reduce(NodeSet.EMPTY, NodeSet::union);
                running.stream()
                        .filter(slot -> !slot.allocation().nodes().intersects(firstBusy))
                        .forEach(slot -> mismatches.add(new StateMismatch(fault, slot, null)));
            }
        }
        return mismatches;
    }

    private static Booking booking(long start, long end, Allocation allocation) {
        return new Booking(start, end, (int) allocation.total(Resource.CORES), allocation, Tenancy.SHARED);
    }

    /** The nodes on which it takes more to be held than is. */
    public NodeSet phantomNodes() {
        Allocation held = real == null ? Allocation.NONE : real.allocation();
        Allocation books = believed == null ? Allocation.NONE : believed.allocation();
        return NodeSet.of(books.nodes().stream()
                .filter(node -> books.on(node).cores() > held.on(node).cores())
                .toArray());
    }

    /** Those on which it takes less to be. */
    public NodeSet unseenNodes() {
        Allocation held = real == null ? Allocation.NONE : real.allocation();
        return NodeSet.of(held.nodes().stream()
                .filter(node -> believed == null
                        || believed.allocation().on(node).cores()
                                < held.on(node).cores())
                .toArray());
    }
}

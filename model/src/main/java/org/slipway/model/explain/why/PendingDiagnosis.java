package org.slipway.model.explain.why;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Partition;
import org.slipway.model.sched.PendingDetail;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.FreeCapacity;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;

/**
 * How things stood when a pass came to a job that it did not start.
 *
 * @param promise the one that it got, if any
 * @param occupants all that had nodes at its turn: running jobs, the promises that it must respect, and reservations
 * @param blockers those without which it would start earlier. None of them can be spared.
 * @param startWithout when it would start without them, or {@link Times#NONE} if there are none
 * @param hole its earliest fit among the holds, if any; the scheduler's own search does not always find it
 * @param limitToStartNow the longest limit in whole minutes with which it would start now, or 0
 * @param uncabled on a torus, the block that it would have now but for cables that are taken; or none
 * @param shortages what it lacks on the nodes that have no room for it now
 * @param exemptions those that end first come first
 * @param preemptible the jobs on the nodes of its hole that it may preempt, and that were left out to find that
 */
public record PendingDiagnosis(
        int job,
        Partition partition,
        Reason reason,
        @Nullable Booking promise,
        Funnel funnel,
        PendingDetail detail,
        List<Occupant> occupants,
        List<Occupant> blockers,
        long startWithout,
        @Nullable Booking hole,
        long limitToStartNow,
        Allocation uncabled,
        List<Shortage> shortages,
        List<Exemption> exemptions,
        List<Integer> preemptible) {
    /** A running job that it outranks, and that may not be preempted yet. */
    public record Exemption(int job, long until) {}

    /**
     * How many nodes pass each test and all those before it.
     *
     * @param inPartition and in its reservation, and not excluded
     * @param equipped they have some of every device and generic resource that it asks for
     * @param roomNeeded in all, as {@link FreeCapacity} counts it
     */
    public record Funnel(
            int inPartition,
            int up,
            int featured,
            int equipped,
            int largeEnough,
            FreeCapacity freeNow,
            FreeCapacity freeLongEnough,
            int nodesNeeded,
            int roomNeeded) {}

    /** A job's turn in the pass that makes the plan at a time; empty if it is not left waiting. */
    public static Optional<PendingDiagnosis> at(Run run, long time, int job) {
        return JobTurnListener.run(run.replay(time), job);
    }

    /** When its hole begins, or {@link Times#NONE}. */
    public long firstHole() {
        return hole == null ? Times.NONE : hole.start();
    }

    /**
     * The jobs that have its place before it does. The {@link #blockers} are only the last of them, whose going would
     * let it move up as far as the next.
     */
    public List<Occupant> before() {
        Booking own = promise != null ? promise : reason.wantsNodes() ? hole : null;
        return own == null
                ? List.of()
                : occupants.stream()
                        .filter(one -> one.kind() == Occupant.Kind.RUNNING || one.kind() == Occupant.Kind.PROMISE)
                        .filter(one -> one.end() <= own.start()
                                && (own.allocation().nodes().isEmpty()
                                        || one.booking().allocation().meets(own.allocation())))
                        .toList();
    }

    /** The reservations that its promise runs into, which some schedulers overlook. */
    public List<Occupant> crossed() {
        return promise == null
                ? List.of()
                : occupants.stream()
                        .filter(one -> one.kind() == Occupant.Kind.RESERVATION
                                && one.start() < promise.end()
                                && one.end() > promise.start())
                        .filter(one ->
                                one.nodes().intersects(promise.allocation().nodes()))
                        .toList();
    }

    /** Where it is promised or, failing that, where it would first fit. */
    public Allocation place() {
        return promise != null ? promise.allocation() : hole != null ? hole.allocation() : Allocation.NONE;
    }
}

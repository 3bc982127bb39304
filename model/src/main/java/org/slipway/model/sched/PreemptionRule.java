package org.slipway.model.sched;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Partition;
import org.slipway.model.policy.Preemption;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.sched.queue.Tasks;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** Who may preempt whom, who goes first, and what becomes of them. */
public interface PreemptionRule {
    PreemptionRule NONE = new PreemptionRule() {};

    /** The running tasks that must go, and the start that a job then has. */
    record Clearing(List<RunningTask> victims, Booking booking) {}

    /** The start that a job would have now without some tasks, with those of them that are in its way; or null. */
    interface Trial {
        @Nullable
        Clearing without(List<RunningTask> gone);
    }

    default boolean mayPreemptAny(Job job, Partition partition) {
        return false;
    }

    /** Whether the one outranks the other, be that exempt for now or not. */
    default boolean mayPreempt(QueueEntry entry, RunningTask other, SchedulerState state) {
        return false;
    }

    /** Until when nothing preempts a task, or {@link Times#NONE}. */
    default long exemptUntil(Job job, RunningTask task) {
        return Times.NONE;
    }

    /** Whether a task that would be suspended is so only as a last resort, and is meanwhile expected to end in its time. */
    default boolean yieldsLast(Job job, RunningTask task, long now) {
        return false;
    }

    /** Picks the victims among all that a job may requeue or cancel; null if even all of them are too few. */
    default @Nullable Clearing choose(List<RunningTask> candidates, Tasks tasks, Trial trial) {
        return trial.without(candidates);
    }

    /** What becomes of a victim. */
    default Preemption mode(Job victim, Partition partition) {
        return Preemption.OFF;
    }

    /** The seconds for which a victim may run on. */
    default long grace(Job victim, Partition partition) {
        return 0;
    }

    /** The seconds for which a job that has preempted some leaves all others alone. */
    default long patience() {
        return 0;
    }

    default boolean reclaimsLicences() {
        return false;
    }

    /** Whether any job can come to be suspended. */
    default boolean suspends() {
        return false;
    }

    /** Of two jobs on the same cores, the one at the higher level runs. */
    default long level(Job job, Partition partition) {
        return partition.tier();
    }
}

package org.slipway.model.sched;

import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Partition;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.workload.Job;

/** Something besides nodes that can hold a job back. Each test gives the reason, or null to let the job through. */
public interface Gate {
    /** Asked once, as the job joins the queue. */
    boolean concerns(Job job, SearchRequest request, Setup setup);

    default @Nullable Reason beforeSearch(QueueEntry entry, SchedulerState state) {
        return null;
    }

    /** For an array, so many of whose tasks have a promise already. */
    default @Nullable Reason beforeNextTask(QueueEntry entry, SchedulerState state, int promised) {
        return null;
    }

    default @Nullable Reason afterSearch(QueueEntry entry, SchedulerState state, Booking found) {
        return null;
    }

    /** Whether backfill overlooks it, and so keeps nodes for a job that it never lets start. */
    default boolean overlooked(Job job, Partition partition) {
        return false;
    }
}

package org.slipway.model.sched.queue;

import org.slipway.model.cluster.Partition;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.workload.Tenure;

/**
 * A task under way. The scheduler does not know when it will really end: its booking lasts until the time limit.
 *
 * @param order counts starts, and breaks ties between ends
 */
public record RunningTask(
        int job, int task, Partition partition, Booking booking, long order, boolean backfilled, Tenure tenure) {
    public Plan.Slot slot() {
        return new Plan.Slot(job, task, booking.start(), booking.end(), booking.allocation(), backfilled, tenure);
    }

    public RunningTask until(long end) {
        return new RunningTask(job, task, partition, booking.until(end), order, backfilled, tenure);
    }

    public RunningTask with(Tenure changed) {
        return new RunningTask(job, task, partition, booking, order, backfilled, changed);
    }
}

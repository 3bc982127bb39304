package org.slipway.model.engine;

import org.slipway.model.cluster.Partition;
import org.slipway.model.engine.availability.Booking;

/**
 * A task under way.
 *
 * @param booking what the scheduler believes: it lasts until the time limit
 * @param end when it really ends
 * @param order counts starts, and breaks ties between ends
 */
record RunningTask(int job, int task, Partition partition, Booking booking, long end, long order, boolean backfilled)
        implements Comparable<RunningTask> {
    Plan.Slot slot() {
        return Plan.Slot.of(job, task, booking, backfilled);
    }

    @Override
    public int compareTo(RunningTask other) {
        return end != other.end ? Long.compare(end, other.end) : Long.compare(order, other.order);
    }
}

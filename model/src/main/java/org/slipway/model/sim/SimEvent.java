package org.slipway.model.sim;

import org.slipway.model.sched.queue.RunningTask;

/**
 * Something that happens to the cluster.
 *
 * @param subject the {@link RunningTask#order} of the task that ends or overruns, or the job that arrives
 */
record SimEvent(long time, Kind kind, long subject) implements Comparable<SimEvent> {
    /** In the order in which those of one second are handled. */
    enum Kind {
        /** An edit is made, or an outage begins or ends. */
        CHANGE,
        /** A task passes its limit. */
        OVERRUN,
        /** A reservation is announced, begins or ends, or a begin time or a cancellation comes. */
        CALENDAR,
        ARRIVAL,
        END
    }

    @Override
    public int compareTo(SimEvent other) {
        if (time != other.time) {
            return Long.compare(time, other.time);
        }
        return kind != other.kind ? kind.compareTo(other.kind) : Long.compare(subject, other.subject);
    }
}

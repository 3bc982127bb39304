package org.slipway.model.sim;

/**
 * Something that happens to the cluster.
 *
 * @param order breaks ties within a kind
 * @param task the one that ends or overruns, or the job that arrives
 */
record SimEvent(long time, Kind kind, long order, int task) implements Comparable<SimEvent> {
    /** In the order in which those of one second are handled. */
    enum Kind {
        /** An edit is made, or an outage begins or ends. */
        CHANGE,
        /** A task passes its limit. */
        OVERRUN,
        /** A reservation is announced, begins or ends, or a begin time comes. */
        CALENDAR,
        ARRIVAL,
        END
    }

    @Override
    public int compareTo(SimEvent other) {
        return time != other.time
                ? Long.compare(time, other.time)
                : kind != other.kind ? kind.compareTo(other.kind) : Long.compare(order, other.order);
    }
}

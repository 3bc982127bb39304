package org.slipway.model.sched.queue;

/** Where a job stands in the queue. The greater comes first, and equal ones in order of submission. */
public record Rank(long band, double value) implements Comparable<Rank> {
    @Override
    public int compareTo(Rank other) {
        return band != other.band ? Long.compare(band, other.band) : Double.compare(value, other.value);
    }
}

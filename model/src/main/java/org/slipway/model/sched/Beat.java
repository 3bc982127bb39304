package org.slipway.model.sched;

/**
 * When periodic passes come. The scheduler rests for a whole period after each, so they drift through the seconds.
 *
 * @param first in milliseconds, as is the time from one to the next
 */
record Beat(long first, long every) {
    private static final long MILLIS = 1000;

    static Beat of(long origin, long period, Pace.Timers timers) {
        long every = period * MILLIS + timers.passMillis();
        return new Beat(origin * MILLIS + (long) (timers.phase() * (double) every), every);
    }

    /** The first second that has a pass, from one on. */
    long from(long second) {
        return Math.floorDiv(millisFrom(second), MILLIS);
    }

    /** Whether a pass comes in the first half of a second, and so before most of what happens in it. */
    boolean opens(long second) {
        return millisFrom(second) < second * MILLIS + MILLIS / 2;
    }

    private long millisFrom(long second) {
        return second * MILLIS + Math.floorMod(first - second * MILLIS, every);
    }
}

package org.slipway.model.sched.availability;

import org.slipway.model.time.Times;

/**
 * A bound on what could start now, quick enough to hold against every job of a long queue.
 *
 * @param cores no job of more could
 * @param seconds a longer job runs into a promise
 * @param spare the cores that are left beside that promise
 */
public record Headroom(long cores, long seconds, long spare) {
    public static final Headroom ANY = of(Long.MAX_VALUE);

    /** For a job of any length. */
    public static Headroom of(long cores) {
        return new Headroom(cores, Times.FOREVER, cores);
    }

    public boolean admits(int jobCores, long limit) {
        return jobCores <= cores && (limit <= seconds || jobCores <= spare);
    }
}

package org.slipway.model.time;

/** Arithmetic on instants. An instant is the cluster's local time, counted in seconds as if it were UTC. */
public final class Times {
    /** An instant that is not known, or that never comes. */
    public static final long NONE = Long.MIN_VALUE;
    /** Later than any real instant and longer than any real duration, with room to add to it. */
    public static final long FOREVER = 1L << 60;

    public static final long MINUTE = 60;
    public static final long HOUR = 3600;
    public static final long DAY = 86_400;
    /** Also how long Slurm plans for a job without a time limit. */
    public static final long YEAR = 365 * DAY;

    private Times() {}

    public static long floor(long time, long step) {
        return step == 1 ? time : Math.floorDiv(time, step) * step;
    }

    public static long ceiling(long time, long step) {
        return -floor(-time, step);
    }
}

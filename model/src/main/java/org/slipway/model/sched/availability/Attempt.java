package org.slipway.model.sched.availability;

import org.slipway.model.time.Times;

/**
 * A start that a search tried and gave up.
 *
 * @param nodes how many it could count on there; on counts, processors
 * @param cores the room of those nodes, or 0 where the search does not add it up
 * @param until when what was in the way is gone, or {@link Times#NONE}
 */
public record Attempt(long time, Failure failure, int nodes, long cores, long until) {
    /** Why it was given up. */
    public enum Failure {
        /** Too little is free at that time. */
        TOO_FEW,
        /** Enough is free at that time, but too little stays free for the whole limit. */
        TOO_SHORT,
        /** Enough stays free, but not in a shape or mix that the job can use. */
        NO_SHAPE,
        /** In a table of whole nodes, too few of its nodes are unpromised for the whole limit. */
        PROMISED_AWAY,
        /** Enough are unpromised, but running jobs hold them beyond the next attempt. */
        STILL_RUNNING,
        /** The nodes come free later, and from then on the job would run into a promise. */
        CLASH
    }
}

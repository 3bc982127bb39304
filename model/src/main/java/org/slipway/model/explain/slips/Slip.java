package org.slipway.model.explain.slips;

import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;

/**
 * A promise moving later, or being lost.
 *
 * @param from the start that was last promised
 * @param to the new promise or the real start, or {@link Times#NONE} if the promise was lost
 * @param through the job that was pushed into its slot, where the cause did not act on it directly; or empty
 */
public record Slip(int job, long at, long from, long to, Blame blame, String through) {
    /** What a lost promise costs is known only when the job gets another. */
    public long delay() {
        return to == Times.NONE ? 0 : to - from;
    }

    public String sentence() {
        return (to == Times.NONE ? "It lost its promise: " : "It slipped by " + Durations.brief(delay()) + ": ")
                + blame.evidence()
                + (through.isEmpty() ? "." : ", which moved job " + through + " into its slot.");
    }
}

package org.slipway.model.sched.availability;

import org.jspecify.annotations.Nullable;
import org.slipway.model.time.Times;

/**
 * What looking for a job's start came to.
 *
 * @param estimate a start that was found beyond the window and so is not promised, or {@link Times#NONE}
 * @param tested whether it counts among the jobs tested in this pass
 * @param stall why the start that the search found for now would fail, if it would
 */
public record SearchResult(
        @Nullable Booking booking,
        long estimate,
        boolean tested,
        @Nullable Stall stall) {
    public enum Stall {
        /** A GPU that it needs is divided among others, or the reverse. */
        DEVICES_HELD,
        /** A job in its way cannot be suspended. */
        NO_SUSPENSION
    }

    public SearchResult(@Nullable Booking booking, long estimate, boolean tested) {
        this(booking, estimate, tested, null);
    }

    public static SearchResult of(@Nullable Booking booking) {
        return new SearchResult(booking, Times.NONE, true);
    }
}

package org.slipway.model.sched.availability;

import org.jspecify.annotations.Nullable;
import org.slipway.model.time.Times;

/**
 * What looking for a job's start came to.
 *
 * @param estimate a start that was found beyond the window and so is not promised, or {@link Times#NONE}
 * @param tested whether it counts among the jobs tested in this pass
 * @param stalled whether the search took the booking's devices to be free, and they are not
 */
public record SearchResult(@Nullable Booking booking, long estimate, boolean tested, boolean stalled) {
    public SearchResult(@Nullable Booking booking, long estimate, boolean tested) {
        this(booking, estimate, tested, false);
    }

    public static SearchResult of(@Nullable Booking booking) {
        return new SearchResult(booking, Times.NONE, true);
    }
}

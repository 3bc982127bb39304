package org.slipway.model.sched;

import org.jspecify.annotations.Nullable;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** The one start that a scheduler shows for a waiting job's record. Nothing is scheduled by it. */
public interface Estimates {
    /** For a job that is denied the booking that was found for it. */
    default long ofDenied(Booking found) {
        return Times.NONE;
    }

    /**
     * For a job that has a slot.
     *
     * @param earliest its first slot
     * @param last its last to be made, if it has several promises of nodes and starts none now
     * @param skipped why others of its tasks or places got nothing
     * @param estimate a start that was found for those and not promised, or {@link Times#NONE}
     */
    default Plan.Slot shown(
            Job job, Plan.Slot earliest, Plan.@Nullable Slot last, @Nullable Reason skipped, long estimate) {
        return earliest;
    }
}

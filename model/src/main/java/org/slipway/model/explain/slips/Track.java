package org.slipway.model.explain.slips;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Rank;
import org.slipway.model.workload.AdvanceReservation;

/** A waiting job that has had a promise. */
final class Track {
    /** Its earliest promise, or the last that it had. */
    Plan.Slot promise;

    /** All that it holds; empty once they are lost. */
    List<Plan.Slot> held = List.of();

    Rank rank;

    /** The number of the latest claim that had been made when its promise was last confirmed. */
    long confirmed;

    /** The advance reservations that were known then. */
    List<AdvanceReservation> known = List.of();

    /** What took its promise away, while it has none. */
    @Nullable
    Blame loss;

    Track(Plan.Slot promise, Rank rank) {
        this.promise = promise;
        this.rank = rank;
    }
}

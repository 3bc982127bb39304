package org.slipway.model.engine.availability;

import org.jspecify.annotations.Nullable;
import org.slipway.model.engine.placement.Demand;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;

/** What a search is for: a demand, for a time limit, perhaps inside an advance reservation. */
public record Ask(Demand demand, long limit, @Nullable AdvanceReservation reservation) {

    /** The earliest start from now on. */
    public long opens(long now) {
        return reservation == null ? now : Math.max(now, reservation.start());
    }

    /** The latest start. */
    public long closes() {
        return reservation == null ? Times.FOREVER : reservation.end() - 1;
    }

    /** When the job is stopped at the latest: at its limit, or at the end of its reservation. */
    public long end(long start) {
        return reservation == null ? start + limit : Math.min(start + limit, reservation.end());
    }

    /** Whether a reservation keeps this job off its nodes during {@code [from, to)}. */
    boolean barredBy(AdvanceReservation other, long from, long to) {
        return other.overlaps(from, to) && !other.equals(reservation);
    }
}

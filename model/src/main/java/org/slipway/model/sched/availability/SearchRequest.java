package org.slipway.model.sched.availability;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.AdvanceReservation.Flag;

/**
 * What a search is for: a demand, for a time limit, perhaps inside an advance reservation.
 *
 * @param notBefore the earliest start that something other than nodes allows, or {@link Times#NONE}
 * @param admitted the names of the reservations that it need not keep off
 * @param fullLimit more than the limit if that is only the least that the job accepts
 * @param preferred what it would rather have, if that lets it start at once; or null
 */
public record SearchRequest(
        Demand demand,
        long limit,
        @Nullable AdvanceReservation reservation,
        long notBefore,
        Set<String> admitted,
        long fullLimit,
        Tenancy tenancy,
        @Nullable Demand preferred) {
    public SearchRequest(Demand demand, long limit, @Nullable AdvanceReservation reservation) {
        this(demand, limit, reservation, Times.NONE, Set.of(), limit, Tenancy.plain(demand.request()), null);
    }

    public SearchRequest from(long time) {
        return new SearchRequest(demand, limit, reservation, time, admitted, fullLimit, tenancy, preferred);
    }

    public SearchRequest lasting(long seconds) {
        return new SearchRequest(demand, seconds, reservation, notBefore, admitted, seconds, tenancy, preferred);
    }

    /** The request for what the job would rather have, or null. */
    public @Nullable SearchRequest preference() {
        return preferred == null
                ? null
                : new SearchRequest(preferred, limit, reservation, notBefore, admitted, fullLimit, tenancy, null);
    }

    /** The earliest start from now on. */
    public long opens(long now) {
        return Math.max(
                Math.max(now, notBefore),
                reservation == null || reservation.has(Flag.FLEX) ? now : reservation.start());
    }

    /** The latest start. */
    public long closes() {
        return reservation == null || reservation.has(Flag.FLEX) ? Times.FOREVER : reservation.end() - 1;
    }

    /** When the job is stopped at the latest: at its limit, or at the end of its reservation. */
    public long end(long start) {
        return reservation == null ? start + limit : Math.min(start + limit, closes() + 1);
    }

    /** Whether a reservation keeps this job off its nodes during {@code [from, to)}. */
    public boolean barredBy(AdvanceReservation other, long from, long to) {
        return other.overlaps(from, to)
                && !admitted.contains(other.name())
                && (reservation == null || reservation.yieldsTo(other));
    }
}

package org.slipway.model.sched.availability;

import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.sched.placement.BlockCatalogue;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.Placement;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;

/**
 * What every kind of availability is built on.
 *
 * @param blocks null for an ordinary cluster
 * @param onCounts whether only the number of free processors matters
 */
public record SearchContext(
        Hardware hardware,
        Placement placement,
        List<AdvanceReservation> reservations,
        long snapshotTime,
        Policy policy,
        @Nullable BlockCatalogue blocks,
        boolean onCounts) {
    /** Those that the scheduler knows of at a time, each where it then is. */
    public List<AdvanceReservation> reservationsAt(long time) {
        return AdvanceReservation.seenAt(time, snapshotTime, reservations);
    }

    /** The next time at which one of some reservations begins or ends, or else the first of some other times. */
    static long nextChange(List<AdvanceReservation> known, long after, LongStream others) {
        LongStream edges = known.stream().flatMapToLong(one -> LongStream.of(one.start(), one.end()));
        return LongStream.concat(others, edges.filter(edge -> edge > after)).reduce(Times.FOREVER, Math::min);
    }

    public long window() {
        return Math.min(policy.get(Settings.WINDOW), 100 * Times.YEAR);
    }

    /** Whether the window is all there is to search. */
    public boolean windowLimited() {
        return policy.get(Settings.BACKFILL) && policy.get(Settings.WINDOW) != Settings.UNLIMITED;
    }

    public long resolution() {
        return policy.get(Settings.BACKFILL) ? policy.get(Settings.RESOLUTION) : 1;
    }
}

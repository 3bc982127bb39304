package org.slipway.model.engine.availability;

import java.util.List;
import org.slipway.model.engine.placement.Hardware;
import org.slipway.model.engine.placement.Placement;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;

/** What every kind of availability is built on, none of which changes during a run. */
public record SearchContext(
        Hardware hardware,
        Placement placement,
        List<AdvanceReservation> reservations,
        long snapshotTime,
        Policy policy,
        int demands) {
    /** Those that the scheduler knows of at a time, each where it then is. */
    public List<AdvanceReservation> reservationsAt(long time) {
        return AdvanceReservation.seenAt(time, snapshotTime, reservations);
    }

    long window() {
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

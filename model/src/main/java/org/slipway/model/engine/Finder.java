package org.slipway.model.engine;

import org.jspecify.annotations.Nullable;
import org.slipway.model.engine.availability.Availability;
import org.slipway.model.engine.availability.Booking;
import org.slipway.model.engine.availability.LicencePlan;
import org.slipway.model.engine.availability.SearchRequest;
import org.slipway.model.engine.availability.SearchResult;
import org.slipway.model.policy.Settings;
import org.slipway.model.schedulers.slurm.SlurmSettings;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** Finds a job's booking in one pass: nodes from the availability and, where they are planned, licences as well. */
final class Finder {
    private final Setup setup;
    private final SchedulerState state;
    private final Availability availability;
    private final boolean plansLicences;
    private @Nullable LicencePlan licences;

    Finder(Setup setup, SchedulerState state) {
        this.setup = setup;
        this.state = state;
        availability = state.availability;
        plansLicences = Settings.plansLicences(setup.policy)
                && !setup.snapshot.cluster().licences().isEmpty();
    }

    void begin(Stage stage) {
        licences = plansLicences && stage.backfills() ? new LicencePlan(setup.context, state.now()) : null;
        if (licences != null) {
            state.running().forEach(task -> hold(setup.tasks.job(task.job()), task.booking()));
        }
    }

    /** Whether a job that lacks licences now is still searched for. Slurm's select/linear refuses it. */
    boolean looksAheadForLicences() {
        return licences != null
                && (setup.policy.get(Settings.SHARE_NODES) || !SlurmSettings.usesSlurmTable(setup.policy));
    }

    /** Whether the main scheduler stops at a job that lacks licences, to leave them to backfill. */
    boolean leavesLicencesToBackfill() {
        return plansLicences && licences == null;
    }

    void hold(Job job, Booking booking) {
        if (licences != null) {
            licences.hold(job.gates().licences(), booking);
        }
    }

    @Nullable
    Booking startNow(Job job, SearchRequest ask) {
        return licensedFrom(job, ask, state.now()) == state.now() ? availability.startNow(ask) : null;
    }

    /** Goes between the licences and the nodes until both are free at the same time. */
    SearchResult search(Job job, SearchRequest ask) {
        if (licences == null) {
            return availability.search(ask);
        }
        long from = licensedFrom(job, ask, state.now());
        while (from != Times.FOREVER) {
            SearchResult found = availability.search(ask.from(from));
            Booking booking = found.booking();
            if (booking == null) {
                return found;
            }
            from = licensedFrom(job, ask, booking.start());
            if (from == booking.start()) {
                return found;
            }
        }
        return SearchResult.of(null);
    }

    /** Slurm also wants them free in the second in which the job ends. */
    private long licensedFrom(Job job, SearchRequest ask, long time) {
        return licences == null
                ? time
                : licences.firstFree(
                        job.gates().licences(),
                        time,
                        ask.limit() + (SlurmSettings.usesSlurmTable(setup.policy) ? 1 : 0));
    }
}

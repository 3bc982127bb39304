package org.slipway.model.sched;

import org.jspecify.annotations.Nullable;
import org.slipway.model.sched.availability.Availability;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.LicencePlan;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.sched.availability.SearchResult;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** Finds a job's booking in one pass: nodes from the availability and, where they are planned, licences as well. */
final class Finder {
    private final Setup setup;
    private final SchedulerState state;
    private final Availability availability;
    private final boolean plansLicences;
    private @Nullable LicencePlan licences;

    Finder(SchedulerState state) {
        setup = state.setup;
        this.state = state;
        availability = state.availability;
        plansLicences = setup.scheduler.licences.planned()
                && !setup.snapshot.cluster().licences().isEmpty();
    }

    void begin(Stage stage) {
        licences = plansLicences && stage.backfills() ? new LicencePlan(setup.context, state.now()) : null;
        if (licences != null) {
            state.running().forEach(task -> hold(setup.tasks.job(task.job()), task.booking()));
        }
    }

    /** Whether a job that lacks licences now is still searched for.  */
    boolean looksAheadForLicences() {
        return licences != null && setup.scheduler.licences.looksAhead();
    }

    /** Whether the pass stops at a job that lacks licences, to leave them to one that makes promises. */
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
        return ask.notBefore() <= state.now() && licensedFrom(job, ask, state.now()) == state.now()
                ? availability.startNow(ask)
                : null;
    }

    SearchResult find(Job job, SearchRequest ask, boolean mayPromise) {
        return mayPromise ? search(job, ask) : SearchResult.of(startNow(job, ask));
    }

    /** Goes between the licences and the nodes until both are free at the same time. */
    SearchResult search(Job job, SearchRequest ask) {
        if (licences == null) {
            return availability.search(ask);
        }
        long from = licensedFrom(job, ask, Math.max(state.now(), ask.notBefore()));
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

    private long licensedFrom(Job job, SearchRequest ask, long time) {
        return licences == null
                ? time
                : licences.firstFree(job.gates().licences(), time, ask.limit() + setup.scheduler.licences.margin());
    }
}

package org.slipway.model.sched;

import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Partition;
import org.slipway.model.sched.availability.Availability;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.LicencePlan;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.sched.availability.SearchResult;
import org.slipway.model.sched.limits.LimitPlan;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Job;

/** Finds a job's booking in one pass: nodes from the availability and, where they are planned, licences and limits as well. */
final class Finder {
    private final Setup setup;
    private final SchedulerState state;
    private final Availability availability;
    private final boolean plansLicences;
    private @Nullable LicencePlan licences;
    private @Nullable LimitPlan limits;

    Finder(SchedulerState state) {
        setup = state.setup;
        this.state = state;
        availability = state.availability;
        plansLicences = setup.scheduler.licences.planned()
                && !setup.snapshot.cluster().licences().isEmpty();
    }

    void begin(Stage stage) {
        licences = plansLicences && stage.backfills() ? new LicencePlan(setup.context, state.now()) : null;
        limits = setup.scheduler.plannedLimits.isEmpty() ? null : new LimitPlan(setup.scheduler.plannedLimits);
        if (licences != null || limits != null) {
            state.running().forEach(task -> hold(setup.tasks.job(task.job()), task.partition(), task.booking()));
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

    void hold(Job job, Partition partition, Booking booking) {
        if (limits != null) {
            limits.hold(job, partition, booking);
        }
        if (licences != null) {
            licences.hold(job.gates().licences(), booking);
        }
    }

    @Nullable
    Booking startNow(Job job, SearchRequest ask) {
        return ask.notBefore() <= state.now() && allowedFrom(job, ask, state.now()) == state.now()
                ? availability.startNow(ask)
                : null;
    }

    SearchResult find(Job job, SearchRequest ask, boolean mayPromise) {
        return mayPromise ? search(job, ask) : SearchResult.of(startNow(job, ask));
    }

    /** Goes between the licences, the limits and the nodes until all are free at the same time. */
    SearchResult search(Job job, SearchRequest ask) {
        if (licences == null && limits == null) {
            return availability.search(ask);
        }
        long from = allowedFrom(job, ask, Math.max(state.now(), ask.notBefore()));
        while (from != Times.FOREVER) {
            SearchResult found = availability.search(ask.from(from));
            Booking booking = found.booking();
            if (booking == null) {
                return found;
            }
            from = allowedFrom(job, ask, booking.start());
            if (from == booking.start()) {
                return found;
            }
        }
        return SearchResult.of(null);
    }

    private long allowedFrom(Job job, SearchRequest ask, long time) {
        long licensed = licensedFrom(job, ask, time);
        return limits == null || licensed == Times.FOREVER || job.gates().forced()
                ? licensed
                : limits.firstAllowed(job, setup.partition(ask), Booking.of(ask, licensed, Allocation.NONE));
    }

    private long licensedFrom(Job job, SearchRequest ask, long time) {
        return licences == null
                ? time
                : licences.firstFree(job.gates().licences(), time, ask.limit() + setup.scheduler.licences.margin());
    }
}

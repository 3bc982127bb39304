package org.slipway.model.sched;

import static java.util.Objects.requireNonNullElse;

import org.slipway.model.cluster.Partition;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.sched.availability.SearchResult;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** Settles for how long a job is booked, where it would take less than its limit to start sooner or to meet a deadline. */
record Lengths(SchedulerState state, Finder finder) {
    /** The longest that a job may run if it starts now. */
    long longest(QueueEntry entry) {
        long toDeadline = Times.floor(entry.record.gates().terms().deadline() - state.now(), Times.MINUTE);
        long allowed = Math.min(entry.record.limit(), entry.partition.maxTime());
        return Math.max(entry.request.limit(), Math.min(allowed, toDeadline));
    }

    /** A job with a deadline settles for less only to meet that, and not to fit a hole. */
    SearchRequest requestOf(QueueEntry entry) {
        return entry.record.latestStart() == Times.FOREVER || state.promises.kept()
                ? entry.request
                : entry.request.lasting(longest(entry));
    }

    /** Whether backfill takes the job to be shorter than it is. */
    private boolean shortens(QueueEntry entry, long limit) {
        return heldFor(entry, limit) < limit;
    }

    private long heldFor(QueueEntry entry, long limit) {
        return heldFor(state.setup.scheduler, entry.record, entry.partition, limit);
    }

    static long heldFor(Scheduler scheduler, Job job, Partition partition, long limit) {
        Scheduler.Shortening rule = scheduler.shortening;
        return rule == null ? limit : Math.min(limit, rule.of(job, partition, limit));
    }

    SearchRequest shortened(QueueEntry entry, SearchRequest request) {
        return shortens(entry, request.limit()) ? request.lasting(heldFor(entry, request.limit())) : request;
    }

    Booking shortened(QueueEntry entry, Booking booking) {
        long length = booking.end() - booking.start();
        return shortens(entry, length) ? booking.until(booking.start() + heldFor(entry, length)) : booking;
    }

    /** Searches for the shorter time, and books the whole. Advance reservations are held against the whole. */
    SearchResult findShortened(QueueEntry entry, SearchRequest request, boolean mayPromise) {
        SearchResult result = finder.find(entry.record, shortened(entry, request), mayPromise);
        Booking found = result.booking();
        if (found == null || !shortens(entry, request.limit())) {
            return result;
        }
        Booking whole = found.until(request.end(found.start()));
        boolean barred = state.setup.context.reservationsAt(state.now()).stream()
                .anyMatch(one -> one.nodes().intersects(whole.allocation().nodes())
                        && request.barredBy(one, whole.start(), whole.end()));
        return barred
                ? finder.find(entry.record, request, mayPromise)
                : new SearchResult(whole, Times.NONE, true, result.stall());
    }

    /** A job that would settle for a shorter limit gets as many whole minutes more as there is room for. */
    Booking stretched(QueueEntry entry, Booking shortest) {
        long most = longest(entry);
        long limit = Math.min(most, longestNow(entry, entry.request.limit(), Times.ceiling(most, Times.MINUTE), false));
        return limit <= entry.request.limit()
                ? shortest
                : requireNonNullElse(finder.startNow(entry.record, entry.request.lasting(limit)), shortest);
    }

    long longestNow(QueueEntry entry, long least, long most, boolean mayPromise) {
        long low = least / Times.MINUTE;
        long high = most / Times.MINUTE;
        while (low < high) {
            long middle = (low + high + 1) / 2;
            SearchRequest request = entry.request.lasting(Math.min(middle * Times.MINUTE, entry.record.limit()));
            Booking booking = finder.find(entry.record, request, mayPromise).booking();
            boolean fits = booking != null && booking.start() == state.now() && entry.objection(state, booking) == null;
            low = fits ? middle : low;
            high = fits ? high : middle - 1;
        }
        return Math.max(least, low * Times.MINUTE);
    }
}

package org.slipway.model.sched;

import static java.util.Objects.requireNonNullElse;

import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.time.Times;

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

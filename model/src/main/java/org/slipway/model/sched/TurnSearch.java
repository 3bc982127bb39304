package org.slipway.model.sched;

import org.slipway.model.sched.availability.Attempts;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.sched.availability.SearchResult;
import org.slipway.model.time.Times;

/** The search at a job's turn: for the length and from the time that the pass allows, and retraced for whoever asks. */
record TurnSearch(SchedulerState state, Finder finder, Lengths lengths, LimitStops stops, JointStarts joints) {
    SearchResult find(QueueEntry entry, boolean backfills, boolean mayPromise, PassListener listener) {
        SearchRequest request = requestOf(entry);
        SearchResult found = backfills
                ? lengths.findShortened(entry, request, mayPromise)
                : finder.find(entry.record, request, mayPromise);
        SearchResult result = stops.checked(entry, request, found, mayPromise);
        Attempts attempts = listener.attempts(entry);
        if (attempts != null) {
            Booking booking = result.booking();
            state.availability.retrace(
                    request,
                    booking != null ? booking.start() : mayPromise ? Times.FOREVER : state.now() + 1,
                    attempts);
        }
        return result;
    }

    /** A part is searched for at its full length, from where the other parts were put. */
    private SearchRequest requestOf(QueueEntry entry) {
        return stops.delayed(
                entry,
                joints.isPart(entry)
                        ? entry.request.lasting(lengths.longest(entry)).from(joints.notBefore(entry))
                        : lengths.requestOf(entry));
    }
}

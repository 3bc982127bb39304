package org.slipway.model.sched;

import java.util.List;

/** Looks down the queue for a job that could still start in this pass, so that the pass may stop once there is none. */
final class LookAhead {
    private final SchedulerState state;
    private final Lengths lengths;
    private final Preemptor preemptor;
    private final LimitStops stops;
    /** No job before this place in the queue can start now. */
    private int startable;

    LookAhead(SchedulerState state, Lengths lengths, Preemptor preemptor, LimitStops stops) {
        this.state = state;
        this.lengths = lengths;
        this.preemptor = preemptor;
        this.stops = stops;
    }

    /** For a new pass, or after a start that may let a job that was passed over start after all. */
    void forget() {
        startable = 0;
    }

    boolean anyMightStartFrom(int place) {
        List<QueueEntry> queue = state.queue();
        long free = preemptor.preempts() ? Long.MAX_VALUE : state.availability.mostCoresNow();
        int size = queue.size();
        int first = Math.max(startable, place);
        for (; first < size; first++) {
            QueueEntry entry = queue.get(first);
            if (entry.cores <= free && mightStart(entry)) {
                break;
            }
        }
        startable = first;
        return first < size;
    }

    private boolean mightStart(QueueEntry entry) {
        return entry.barred == null
                && (state.availability.mightStart(lengths.shortened(entry, entry.request))
                        || preemptor.mayPreempt(entry))
                && entry.obstacle(state, stops.waived(state.setup.scheduler.preemption.reclaimsLicences())) == null;
    }
}

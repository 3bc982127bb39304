package org.slipway.model.sched;

import java.util.List;
import org.slipway.model.sched.availability.Headroom;

/** Looks down the queue for a job that could still start in this pass, so that the pass may stop once there is none. */
final class LookAhead {
    private final SchedulerState state;

    private final Lengths lengths;
    private final Preemptor preemptor;
    private final LimitStops stops;
    /** No job before this place in the queue can start now. */
    private int startable;
    /** Whether the job there has been found to be startable since the last turn. */
    private boolean fresh;

    LookAhead(SchedulerState state, Lengths lengths, Preemptor preemptor, LimitStops stops) {
        this.state = state;

        this.lengths = lengths;
        this.preemptor = preemptor;
        this.stops = stops;
    }

    /** For a new pass, or after a start that may let a job that was passed over start after all. */
    void forget() {
        startable = 0;
        fresh = false;
    }

    /** A job has had its turn, which may have taken the room of the next. */
    void turned() {
        fresh = false;
    }

    /** The place of the first job from one on that might start now, or else the length of the queue. */
    int firstFrom(int place) {
        if (fresh && place <= startable) {
            return startable;
        }
        List<QueueEntry> queue = state.queue();
        Headroom room = preemptor.preempts() ? Headroom.ANY : state.availability.headroom();
        int size = queue.size();
        int first = Math.max(startable, place);
        for (; first < size; first++) {
            QueueEntry entry = queue.get(first);
            if (room.admits(entry.cores, entry.length) && mightStart(entry)) {
                break;
            }
        }
        startable = first;
        fresh = true;
        return first;
    }

    private boolean mightStart(QueueEntry entry) {
        return entry.barred == null
                && (state.availability.mightStart(lengths.shortened(entry, entry.request))
                        || preemptor.mayPreempt(entry))
                && entry.obstacle(state, stops.waived(state.setup.scheduler.preemption.reclaimsLicences())) == null;
    }
}

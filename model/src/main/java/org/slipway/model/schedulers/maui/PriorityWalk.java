package org.slipway.model.schedulers.maui;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.SchedulerState;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.schedulers.maui.MauiAvailability.Terms;

/**
 * One walk down the queue under the soft limits ({@code MQueueScheduleIJobs}). Each job starts or gets a reservation,
 * until one can do neither.
 */
final class PriorityWalk {
    private final Iteration turns;
    private final SchedulerState state;
    private final long depth;
    private final boolean throttled;

    /** The reservations that the first of two walks has made, of which nobody has been told. */
    private final Map<QueueEntry, Booking> pencilled = new LinkedHashMap<>();

    /** Those that {@code HIGHEST} has kept count only once the walk has come to them. */
    private long reserved;

    PriorityWalk(Iteration turns, long depth, boolean throttled) {
        this.turns = turns;
        state = turns.state;
        this.depth = depth;
        this.throttled = throttled;
    }

    /**
     * The oddity of the <em>second walk</em>. It matters only under throttles: a job that the first walk's starts have put over a soft limit
     * then loses its reservation to the next.
     */
    void run() {
        if (throttled) {
            pencilIn();
        }
        List<QueueEntry> selected = select();
        reserved = 0;
        for (QueueEntry entry : selected) {
            if (!takeTurn(entry)) {
                break;
            }
        }
        pencilled.forEach(this::confirm);
    }

    /** Leaves out the jobs that are over a soft limit, and takes their reservations away. */
    private List<QueueEntry> select() {
        if (!throttled) {
            return state.queue();
        }
        List<QueueEntry> selected = new ArrayList<>();
        for (QueueEntry entry : state.queue()) {
            if (!turns.throttled(entry)) {
                selected.add(entry);
            } else {
                Optional.ofNullable(pencilled.remove(entry)).ifPresent(turns.availability::withdraw);
                state.promises.withdraw(promise -> promise.job() == entry.job);
            }
        }
        return selected;
    }

    private void pencilIn() {
        for (QueueEntry entry : select()) {
            reserved += entry.option == 0 ? state.promises.count(entry.job) : 0;
            if (!turns.open(entry) || !(entry.obstacle(state) == null || turns.throttled(entry))) {
                continue;
            }
            if (turns.couldStart(entry, Terms.USUAL)) {
                takeTurn(entry);
            } else if (reserved >= depth) {
                return;
            } else if (entry.record.array() == null) {
                Booking booking = reservation(entry);
                if (booking != null) {
                    pencilled.put(entry, booking);
                    turns.availability.keep(booking);
                    reserved++;
                }
            } else {
                takeTurn(entry);
            }
        }
    }

    /** Returns whether the walk goes on. */
    private boolean takeTurn(QueueEntry entry) {
        Booking pencil = pencilled.remove(entry);
        if (pencil != null) {
            confirm(entry, pencil);
            reserved++;
            return true;
        }
        if (!turns.open(entry)) {
            reserved += entry.option == 0 ? turns.reservations(entry) : 0;
            return true;
        }
        if (turns.throttled(entry)) {
            return reserveInSpiteOfLimit(entry);
        }
        boolean last = reserved >= depth;
        turns.pass.allowPromises(Math.max(0, depth - reserved));
        turns.consider(entry, Terms.USUAL);
        reserved += turns.reservations(entry);
        boolean blocked = state.waitingTasks(entry.job) > 0
                && entry.obstacle(state) == null
                && entry.request.reservation() == null;
        return !(last && blocked);
    }

    /** A job that a start earlier in this walk has put over its limit gets a reservation, which may be for now. */
    private boolean reserveInSpiteOfLimit(QueueEntry entry) {
        if (reserved >= depth) {
            return false;
        }
        Booking booking = reservation(entry);
        if (booking != null) {
            turns.reserve(entry, booking);
            reserved++;
        }
        return true;
    }

    private @Nullable Booking reservation(QueueEntry entry) {
        return turns.find(entry, Terms.AS_RESERVATION, true);
    }

    private void confirm(QueueEntry entry, Booking booking) {
        turns.availability.withdraw(booking);
        turns.reserve(entry, booking);
    }
}

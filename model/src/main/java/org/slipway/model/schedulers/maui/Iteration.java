package org.slipway.model.schedulers.maui;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slipway.model.sched.Pass;
import org.slipway.model.sched.Promises;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.SchedulerState;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.queue.Reason;

/** What the stages of one pass share: who has had a turn, and the searches under Maui's terms. */
final class Iteration {
    final Pass pass;
    final SchedulerState state;
    final MauiAvailability availability;

    /** The entries that have been started, reserved or told why not, with the reservations that each got. */
    private final Map<QueueEntry, Integer> settled = new HashMap<>();

    private final int runningBefore;
    private final List<Promises.Promise> keptBefore;

    private Iteration(Pass pass) {
        this.pass = pass;
        state = pass.state();
        availability = (MauiAvailability) state.availability;
        runningBefore = state.running().size();
        keptBefore = state.promises.all();
    }

    static Iteration of(Pass pass) {
        return pass.shared(Iteration.class, () -> new Iteration(pass));
    }

    boolean open(QueueEntry entry) {
        return state.waitingTasks(entry.job) > 0 && !settled.containsKey(entry);
    }

    /** Gives a job its turn, in which it starts, is reserved or is told why not. */
    void consider(QueueEntry entry, MauiAvailability.Terms terms) {
        int before = availability.promisesMade();
        availability.under(terms, () -> {
            pass.consider(entry);
            return entry;
        });
        settled.put(entry, availability.promisesMade() - before);
    }

    /** One for now is that of a job which a limit holds back, and lasts only for this pass. */
    void reserve(QueueEntry entry, Booking booking) {
        if (booking.start() > state.now()) {
            pass.promise(entry, booking);
        } else {
            availability.promise(booking);
            pass.skip(entry, requireNonNullElse(entry.obstacle(state), Reason.THROTTLED));
        }
        settled.put(entry, 1);
    }

    /** How many its tasks have, once it has had its turn. */
    int reservations(QueueEntry entry) {
        return Math.max(state.promises.count(entry.job), settled.getOrDefault(entry, 0));
    }

    /** What it would get, with nobody told. */
    @Nullable
    Booking find(QueueEntry entry, MauiAvailability.Terms terms, boolean mayReserve) {
        return availability
                .under(terms, () -> pass.find(entry.record, entry.request, mayReserve))
                .booking();
    }

    boolean couldStart(QueueEntry entry, MauiAvailability.Terms terms) {
        Booking found = entry.obstacle(state) == null ? find(entry, terms, false) : null;
        return found != null && entry.objection(state, found) == null;
    }

    boolean throttled(QueueEntry entry) {
        return entry.obstacle(state) == Reason.THROTTLED;
    }

    /** Whether it has started a job, or made or moved a reservation that is kept. */
    boolean changedAnything() {
        return state.running().size() != runningBefore
                || !bookings(state.promises.all()).equals(bookings(keptBefore));
    }

    private static Set<Booking> bookings(List<Promises.Promise> promises) {
        return promises.stream().map(Promises.Promise::booking).collect(Collectors.toSet());
    }
}

package org.slipway.model.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.slipway.model.engine.availability.Availability;
import org.slipway.model.engine.availability.Booking;
import org.slipway.model.time.Times;

/** Promises that last from pass to pass. A promised start is an event. */
final class KeptPromises {
    /** Those for the same second start in the {@code order} in which they were made or last moved. */
    record Promise(int job, int option, Booking booking, long order) implements Comparable<Promise> {
        @Override
        public int compareTo(Promise other) {
            return booking.start() != other.booking.start()
                    ? Long.compare(booking.start(), other.booking.start())
                    : Long.compare(order, other.order);
        }
    }

    private final Availability.Keeping availability;
    private final NavigableSet<Promise> byStart = new TreeSet<>();
    private final List<List<Promise>> byJob;
    /** The sizes of those lists, which a pass reads for every waiting job. */
    private final int[] counts;

    private long nextOrder;

    KeptPromises(Availability.Keeping availability, int jobs, List<Promise> restored) {
        this.availability = availability;
        byJob = new ArrayList<>(Collections.nCopies(jobs, List.of()));
        counts = new int[jobs];
        for (Promise promise : restored) {
            availability.keep(promise.booking());
            insert(promise);
            nextOrder = Math.max(nextOrder, promise.order() + 1);
        }
    }

    List<Promise> all() {
        return List.copyOf(byStart);
    }

    /** In order of start. */
    List<Promise> of(int job) {
        return byJob.get(job);
    }

    int count(int job) {
        return counts[job];
    }

    /** How many are for a later time. */
    int countAfter(long now) {
        int due = 0;
        for (Promise promise : byStart) {
            if (promise.booking().start() > now) {
                break;
            }
            due++;
        }
        return byStart.size() - due;
    }

    long nextStart() {
        return byStart.isEmpty() ? Times.FOREVER : byStart.first().booking().start();
    }

    void add(QueueEntry entry, Booking booking) {
        availability.keep(booking);
        insert(new Promise(entry.job, entry.option, booking, nextOrder++));
    }

    /** Takes out the first promise, so that its job can start on it. */
    Promise takeFirst() {
        Promise first = byStart.first();
        delete(first);
        availability.withdraw(first.booking());
        return first;
    }

    /** Goes once through the queue, moving each promise to its earliest start while all others stay. */
    void compress(List<QueueEntry> queue, long now) {
        if (!availability.beginCompression()) {
            return;
        }
        for (QueueEntry entry : queue) {
            List<Promise> promises = of(entry.job);
            for (int i = 0; i < promises.size(); i++) {
                Promise promise = promises.get(i);
                boolean movable = promise.booking().start() > now && promise.option() == entry.option;
                Booking moved = movable ? availability.moveEarlier(entry.ask, promise.booking()) : null;
                if (moved != null) {
                    delete(promise);
                    insert(new Promise(promise.job(), promise.option(), moved, nextOrder++));
                }
            }
        }
    }

    // A job's list is replaced, never changed, so it can be walked while its promises move.
    private void insert(Promise promise) {
        byStart.add(promise);
        if (counts[promise.job()]++ == 0) {
            byJob.set(promise.job(), List.of(promise));
            return;
        }
        List<Promise> promises = new ArrayList<>(of(promise.job()));
        promises.add(promise);
        promises.sort(null);
        byJob.set(promise.job(), List.copyOf(promises));
    }

    private void delete(Promise promise) {
        byStart.remove(promise);
        if (--counts[promise.job()] == 0) {
            byJob.set(promise.job(), List.of());
            return;
        }
        List<Promise> promises = new ArrayList<>(of(promise.job()));
        promises.removeIf(other -> other.order() == promise.order());
        byJob.set(promise.job(), List.copyOf(promises));
    }

    void withdraw(Predicate<Promise> broken) {
        all().stream().filter(broken).forEach(promise -> {
            delete(promise);
            availability.withdraw(promise.booking());
        });
    }

    /** Looks at the availability without a job's own promises. */
    long without(int job, LongSupplier look) {
        of(job).forEach(promise -> availability.withdraw(promise.booking()));
        long seen = look.getAsLong();
        of(job).forEach(promise -> availability.keep(promise.booking()));
        return seen;
    }
}

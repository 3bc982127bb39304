package org.slipway.model.sched;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slipway.model.sched.availability.Availability;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.time.Times;

/** Promises that last from pass to pass. A promised start is an event. */
final class KeptPromises implements Promises {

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

    @Override
    public List<Promise> all() {
        return List.copyOf(byStart);
    }

    @Override
    public List<Promise> of(int job) {
        return byJob.get(job);
    }

    @Override
    public int count(int job) {
        return counts[job];
    }

    @Override
    public int countAfter(long now) {
        int due = 0;
        for (Promise promise : byStart) {
            if (promise.booking().start() > now) {
                break;
            }
            due++;
        }
        return byStart.size() - due;
    }

    @Override
    public long nextStart() {
        return byStart.isEmpty() ? Times.FOREVER : byStart.first().booking().start();
    }

    @Override
    public void add(QueueEntry entry, Booking booking) {
        availability.keep(booking);
        insert(new Promise(entry.job, entry.option, booking, nextOrder++));
    }

    @Override
    public @Nullable Promise takeDue(long now) {
        Promise first = nextStart() <= now ? byStart.first() : null;
        if (first != null) {
            delete(first);
            availability.withdraw(first.booking());
        }
        return first;
    }

    @Override
    public boolean kept() {
        return true;
    }

    @Override
    public void compress(List<QueueEntry> queue, long now) {
        if (!availability.beginCompression()) {
            return;
        }
        for (QueueEntry entry : queue) {
            List<Promise> promises = of(entry.job);
            for (int i = 0; i < promises.size(); i++) {
                Promise promise = promises.get(i);
                boolean movable = promise.booking().start() > now && promise.option() == entry.option;
                Booking moved = movable ? availability.moveEarlier(entry.request, promise.booking()) : null;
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

    @Override
    public void withdraw(Predicate<Promise> broken) {
        all().stream().filter(broken).forEach(promise -> {
            delete(promise);
            availability.withdraw(promise.booking());
        });
    }

    @Override
    public long without(int job, LongSupplier look) {
        of(job).forEach(promise -> availability.withdraw(promise.booking()));
        long seen = look.getAsLong();
        of(job).forEach(promise -> availability.keep(promise.booking()));
        return seen;
    }
}

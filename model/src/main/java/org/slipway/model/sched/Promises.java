package org.slipway.model.sched;

import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.time.Times;

/** Where a scheduler's promises go. Those that each pass makes afresh are not kept here, and the defaults are for them. */
public interface Promises {
    /** Those for the same second start in the {@code order} in which they were made or last moved. */
    record Promise(int job, int option, Booking booking, long order) implements Comparable<Promise> {
        @Override
        public int compareTo(Promise other) {
            return booking.start() != other.booking.start()
                    ? Long.compare(booking.start(), other.booking.start())
                    : Long.compare(order, other.order);
        }
    }

    void add(QueueEntry entry, Booking booking);

    /** Whether they outlast the pass. A job then starts when its promise falls due, even if that is at once. */
    default boolean kept() {
        return false;
    }

    /** In order of start. */
    default List<Promise> all() {
        return List.of();
    }

    /** In order of start. */
    default List<Promise> of(int job) {
        return List.of();
    }

    default int count(int job) {
        return 0;
    }

    /** How many are for a later time. */
    default int countAfter(long now) {
        return 0;
    }

    default long nextStart() {
        return Times.FOREVER;
    }

    /** Takes out the first promise that is due, so that its job can start on it. */
    default @Nullable Promise takeDue(long now) {
        return null;
    }

    /** Goes once through the queue, moving each promise to its earliest start while all others stay. */
    default void compress(List<QueueEntry> queue, long now) {}

    /** One that can no longer hold is made afresh by the next pass. */
    default void withdraw(Predicate<Promise> broken) {}

    /** Looks at the availability without a job's own promises. */
    default long without(int job, LongSupplier look) {
        return look.getAsLong();
    }

    /** Tells of those that a job already has for a later time, and counts them. */
    default int reportLater(QueueEntry entry, long now, PassListener listener) {
        int later = 0;
        for (Promise promise : of(entry.job)) {
            if (promise.booking().start() > now) {
                later++;
                if (promise.option() == entry.option) {
                    listener.promised(entry, promise.booking());
                }
            }
        }
        return later;
    }
}

package org.slipway.model.engine.availability;

import java.util.ArrayList;
import java.util.List;

/** The bookings of running jobs in order of end, and among equal ends in order of start. */
final class RunningJobs {
    private final List<Booking> byEnd = new ArrayList<>();
    private long changes;

    void add(Booking booking) {
        byEnd.add(endedBy(booking.end()), booking);
        changes++;
    }

    @SuppressWarnings("ReferenceEquality") // Equal array tasks are still different jobs, each with its place.
    void remove(Booking booking) {
        int at = endedBy(booking.end()) - 1;
        while (byEnd.get(at) != booking) {
            at--;
        }
        byEnd.remove(at);
        changes++;
    }

    int size() {
        return byEnd.size();
    }

    Booking get(int index) {
        return byEnd.get(index);
    }

    /** Grows with every change, so that what is derived from the list can be kept until then. */
    long changes() {
        return changes;
    }

    /** How many end at or before a time. */
    int endedBy(long time) {
        int low = 0;
        int high = byEnd.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (byEnd.get(middle).end() <= time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}

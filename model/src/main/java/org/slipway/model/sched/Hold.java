package org.slipway.model.sched;

import java.util.List;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.queue.Reason;

/**
 * Nodes that are kept from now on for a job that cannot take them yet.
 *
 * @param until when it should be able to
 * @param jobs those that it waits for
 */
public record Hold(Booking booking, Reason reason, long until, List<Integer> jobs) {
    public Booking expected() {
        return booking.from(until).until(until + booking.end() - booking.start());
    }
}

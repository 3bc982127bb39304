package org.slipway.model.explain.why;

import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.workload.Allocation;

/**
 * Something that has nodes for a time, and so may be in a job's way. On counts, only its cores are known.
 *
 * @param job and {@code task} are -1 where there is none; a promise has no task yet
 * @param reservation its name, or empty
 */
public record Occupant(Kind kind, int job, int task, String reservation, Booking booking) {
    /** What holds them. */
    public enum Kind {
        RUNNING,
        PROMISE,
        RESERVATION,
        /** What a fault has the scheduler believe to be there. */
        PHANTOM
    }

    public long start() {
        return booking.start();
    }

    public long end() {
        return booking.end();
    }

    public NodeSet nodes() {
        return booking.allocation().nodes();
    }

    Occupant withoutCables() {
        Allocation bare = booking.allocation()
                .wired(new Wiring(NodeSet.EMPTY, booking.allocation().wiring().parts(), 0));
        Booking changed = new Booking(booking.start(), booking.end(), booking.cores(), bare, booking.tenancy());
        return new Occupant(kind, job, task, reservation, changed);
    }
}

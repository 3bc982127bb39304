package org.slipway.model.sched.availability;

import org.slipway.model.resource.Resource;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;

/** Resources held over {@code [start, end)}. On counts there are only the cores, and the allocation is empty. */
public record Booking(long start, long end, int cores, Allocation allocation, Tenancy tenancy) {
    /** No search waits for an end from here on. */
    public static final long NEVER = Times.FOREVER / 2;

    /** How much of a kind it holds in all. */
    public long total(Resource kind) {
        return Math.max(kind == Resource.CORES ? cores : 0, allocation.total(kind));
    }

    public Booking from(long time) {
        return new Booking(time, end, cores, allocation, tenancy);
    }

    public Booking until(long time) {
        return new Booking(start, time, cores, allocation, tenancy);
    }

    /** The same for something that nobody waits for, though a search that begins after its end may take it as gone. */
    public Booking unawaited() {
        return until(NEVER + Math.min(end, NEVER - 1));
    }

    /** Whether it is such a one, and its end is before a time. */
    public boolean lapsedBy(long time) {
        return end >= NEVER && end - NEVER < time;
    }

    public static Booking of(SearchRequest request, long start, Allocation allocation) {
        return new Booking(
                start, request.end(start), request.demand().request().cores(), allocation, request.tenancy());
    }

    public boolean exclusive() {
        return tenancy.exclusive();
    }
}

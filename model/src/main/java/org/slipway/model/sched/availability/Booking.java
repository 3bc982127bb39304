package org.slipway.model.sched.availability;

import org.slipway.model.resource.Resource;
import org.slipway.model.workload.Allocation;

/** Resources held over {@code [start, end)}. On counts there are only the cores, and the allocation is empty. */
public record Booking(long start, long end, int cores, Allocation allocation, Tenancy tenancy) {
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

    public static Booking of(SearchRequest request, long start, Allocation allocation) {
        return new Booking(
                start, request.end(start), request.demand().request().cores(), allocation, request.tenancy());
    }

    public boolean exclusive() {
        return tenancy.exclusive();
    }
}

package org.slipway.model.sched.availability;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.slipway.model.resource.NodeSpace;
import org.slipway.model.resource.ResourceIndex;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.Interiors;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Allocation;

/** Each node's free resources over time. Every booking's end is rounded up to the resolution. */
final class Timelines {
    private final Supplier<List<AdvanceReservation>> reservations;
    private final Hardware hardware;
    private final long resolution;
    private final Steps[] steps;
    private final SearchContext context;
    private final Tenants tenants;

    Timelines(SearchContext context, Supplier<List<AdvanceReservation>> reservations) {
        this.reservations = reservations;
        this.context = context;
        tenants = new Tenants(context.keepsApart());
        hardware = context.hardware();
        resolution = context.resolution();
        steps = new Steps[hardware.nodes()];
        Arrays.setAll(steps, node -> new Steps(hardware.cluster().resources().vector(hardware.size(node), 1)));
    }

    long end(SearchRequest request, long start) {
        return Times.ceiling(request.end(start), resolution);
    }

    /** Adds a booking back ({@code sign} 1) or takes it away (-1); false if it is already over. */
    boolean change(long now, Booking booking, int sign) {
        long end = Times.ceiling(booking.end(), resolution);
        for (Allocation.Share share : booking.allocation().shares()) {
            long[] changes = hardware.cluster().resources().vector(share.each(), sign);
            share.nodes().forEach(node -> steps[node].add(now, booking.start(), end, changes));
        }
        if (context.keepsApart() && sign < 0) {
            tenants.add(booking.until(end));
        } else if (context.keepsApart()) {
            tenants.remove(booking.until(end));
        }
        return end > now;
    }

    /** The room that lasts from a start to the job's limit, advance reservations aside. */
    int room(SearchRequest request, int node, long start) {
        Steps free = steps[node];
        long end = end(request, start);
        int room = tenants.barredUntil(request.tenancy(), node, start, end) > start ? 0 : Integer.MAX_VALUE;
        for (int step = free.stepAt(start); room > 0 && free.time(step) < end; step++) {
            room = Math.min(room, roomIn(request.demand(), node, step));
        }
        return room;
    }

    private int roomIn(Demand demand, int node, int step) {

        int room =
                demand.capped(steps[node].room(step, demand.allocator(), hardware.size(node), hardware.layout(node)));
        return room >= demand.leastUseful() ? room : 0;
    }

    /** What stays free of each node from a start to the job's limit. */
    Interiors interiors(SearchRequest request, long start) {
        ResourceIndex index = hardware.cluster().resources();
        return node -> {
            Steps free = steps[node];
            long[] least = index.vector(hardware.size(node), 1);
            for (int step = free.stepAt(start); free.time(step) < end(request, start); step++) {
                for (int kind = 0; kind < least.length; kind++) {
                    least[kind] = Math.min(least[kind], free.amount(step, kind));
                }
            }
            return NodeSpace.withFree(hardware.size(node), hardware.layout(node), index.amounts(least, 0));
        };
    }

    /** The first start up to {@code latest} at which a node has room, or {@link Times#FOREVER}. */
    long firstRoom(SearchRequest request, int node, long from, long latest) {
        Steps free = steps[node];
        long start = firstCores(request, node, from, latest);
        while (start <= latest) {
            long end = end(request, start);
            long clear = reservedUntil(request, node, start, end);
            for (int step = free.stepAt(start); clear == start && free.time(step) < end; step++) {
                clear = roomIn(request.demand(), node, step) == 0 ? free.time(step + 1) : start;
            }
            if (clear == start) {
                return start;
            }
            start = firstCores(request, node, clear, latest);
        }
        return Times.FOREVER;
    }

    /** The same by its cores alone, which is far quicker than asking the allocator, and rules out most starts. */
    long firstCores(SearchRequest request, int node, long from, long latest) {
        Steps free = steps[node];
        int least =
                request.demand().allocator().countsGpus() ? 1 : request.demand().leastUseful();
        long start = from;
        long end = start <= latest ? end(request, start) : start;
        for (int step = free.stepAt(start); start <= latest && free.time(step) < end; step++) {
            if (free.amount(step, 0) < least) {
                start = free.time(step + 1);
                end = end(request, start);
            }
        }
        return start;
    }

    private long reservedUntil(SearchRequest request, int node, long start, long end) {
        long until = Math.max(context.bootedAt(node, start), tenants.barredUntil(request.tenancy(), node, start, end));
        for (AdvanceReservation reservation : reservations.get()) {
            if (request.barredBy(reservation, start, end) && reservation.nodes().contains(node)) {
                until = Math.max(until, reservation.end());
            }
        }
        return until;
    }

    /** The next time after a start at which the node's room could be larger. */
    long nextChange(int node, long start) {
        return steps[node].time(steps[node].stepAt(start) + 1);
    }

    /** The next time at which a node has fewer cores free than just before, or {@link Times#FOREVER}. */
    long nextFall(int node, long after) {
        Steps free = steps[node];
        int step = free.stepAt(after) + 1;
        while (step < free.size() && free.amount(step, 0) >= free.amount(step - 1, 0)) {
            step++;
        }
        return free.time(step);
    }
}

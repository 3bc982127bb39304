package org.slipway.model.engine.availability;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.slipway.model.cluster.Resources;
import org.slipway.model.engine.placement.Demand;
import org.slipway.model.engine.placement.Hardware;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Allocation;

/** Each node's free cores, memory and GPUs over time. Every booking's end is rounded up to the resolution. */
final class Timelines {
    private final Supplier<List<AdvanceReservation>> reservations;
    private final Hardware hardware;
    private final long resolution;
    private final Steps[] steps;

    Timelines(Ground ground, Supplier<List<AdvanceReservation>> reservations) {
        this.reservations = reservations;
        hardware = ground.hardware();
        resolution = ground.resolution();
        steps = new Steps[hardware.nodes()];
        Arrays.setAll(steps, node -> {
            Resources size = hardware.size(node);
            return new Steps(size.cores(), size.memoryMb(), size.gpus());
        });
    }

    long end(Ask ask, long start) {
        return Times.ceiling(ask.end(start), resolution);
    }

    /** Adds a booking back ({@code sign} 1) or takes it away (-1); false if it is already over. */
    boolean change(long now, Booking booking, int sign) {
        long end = Times.ceiling(booking.end(), resolution);
        for (Allocation.Share share : booking.allocation().shares()) {
            Resources each = share.each();
            long[] changes = {(long) sign * each.cores(), sign * each.memoryMb(), (long) sign * each.gpus()};
            share.nodes().forEach(node -> steps[node].add(now, booking.start(), end, changes));
        }
        return end > now;
    }

    /** The room that lasts from a start to the job's limit, advance reservations aside. */
    int room(Ask ask, int node, long start) {
        Steps free = steps[node];
        long end = end(ask, start);
        int room = Integer.MAX_VALUE;
        for (int step = free.stepAt(start); room > 0 && free.time(step) < end; step++) {
            room = Math.min(room, roomIn(ask.demand(), node, step));
        }
        return room;
    }

    private int roomIn(Demand demand, int node, int step) {
        Steps free = steps[node];
        int room = demand.capped(
                demand.sizing().room(hardware.size(node), (int) free.amount(step, 0), free.amount(step, 1), (int)
                        free.amount(step, 2)));
        return room >= demand.leastUseful() ? room : 0;
    }

    /** The first start up to {@code latest} at which a node has room, or {@link Times#FOREVER}. */
    long firstRoom(Ask ask, int node, long from, long latest) {
        Steps free = steps[node];
        long start = from;
        while (start <= latest) {
            long end = end(ask, start);
            for (int step = free.stepAt(start); start <= latest && free.time(step) < end; step++) {
                if (roomIn(ask.demand(), node, step) == 0) {
                    start = free.time(step + 1);
                    end = end(ask, start);
                }
            }
            long clear = reservedUntil(ask, node, start, end);
            if (clear == start) {
                break;
            }
            start = clear;
        }
        return start <= latest ? start : Times.FOREVER;
    }

    private long reservedUntil(Ask ask, int node, long start, long end) {
        long until = start;
        for (AdvanceReservation reservation : reservations.get()) {
            if (ask.barredBy(reservation, start, end) && reservation.nodes().contains(node)) {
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

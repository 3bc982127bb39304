package org.slipway.model.schedulers.pbspro;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.ResourceIndex;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.SearchContext;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.workload.Allocation;

/** What is booked of each vnode, now and later. Amounts are vectors by the cluster's {@link ResourceIndex}. */
final class Vnodes {
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Held(Booking booking, long[] amounts) {
        boolean overlaps(long from, long to) {
            return booking.start() < to && booking.end() > from;
        }
    }

    final Hardware hardware;
    final ResourceIndex index;
    private final boolean tracksMemory;
    private final List<List<Held>> byNode = new ArrayList<>();
    /** Of the whole vnodes that were found in this cycle, what the chunks on them come to. */
    private final IdentityHashMap<Allocation, Allocation> asked = new IdentityHashMap<>();

    Vnodes(SearchContext context) {
        hardware = context.hardware();
        index = hardware.cluster().resources();
        tracksMemory = context.policy().get(Settings.TRACK_MEMORY);
        IntStream.range(0, hardware.nodes()).forEach(node -> byNode.add(new ArrayList<>(0)));
    }

    void add(Booking booking) {
        for (Allocation.Share share : booking.allocation().shares()) {
            Held held = new Held(
                    booking,
                    index.vector(tracksMemory ? share.each() : share.each().with(Resource.MEMORY, 0), 1));
            share.nodes().forEach(node -> byNode.get(node).add(held));
        }
    }

    @SuppressWarnings("ReferenceEquality") // Equal subjobs are still different jobs.
    void remove(Booking booking) {
        booking.allocation().nodes().forEach(node -> byNode.get(node).removeIf(held -> held.booking() == booking));
    }

    /** The whole of the vnodes on which some chunks lie. */
    Allocation whole(Allocation chunks) {
        Allocation whole = Allocation.whole(chunks.nodes(), hardware.cluster());
        asked.put(whole, chunks);
        return whole;
    }

    Allocation asked(Allocation held) {
        return asked.getOrDefault(held, held);
    }

    void endCycle() {
        asked.clear();
    }

    boolean idle(int node, long from, long to) {
        for (Held held : byNode.get(node)) {
            if (held.overlaps(from, to)) {
                return false;
            }
        }
        return true;
    }

    /** The cores that no booking has at a time. It takes no vectors, and so is a quick test. */
    long freeCores(int node, long time) {
        long free = hardware.size(node).cores();
        for (Held held : byNode.get(node)) {
            free -= held.overlaps(time, time + 1) ? held.amounts()[0] : 0;
        }
        return Math.max(0, free);
    }

    boolean bookedAfter(int node, long time) {
        return byNode.get(node).stream().anyMatch(held -> held.booking().start() > time);
    }

    /** The least that is free during {@code [from, to)}. A vnode that is held alone, or has no core left, has nothing. */
    long[] free(int node, long from, long to) {
        long[] least = freeAt(node, from);
        for (Held held : byNode.get(node)) {
            if (least[0] > 0 && held.booking().start() > from && held.booking().start() < to) {
                long[] then = freeAt(node, held.booking().start());
                Arrays.setAll(least, kind -> Math.min(least[kind], then[kind]));
            }
        }
        return least;
    }

    long[] freeAt(int node, long time) {
        long[] free = index.vector(hardware.size(node), 1);
        for (Held held : byNode.get(node)) {
            if (held.overlaps(time, time + 1)) {
                Arrays.setAll(free, kind -> held.booking().exclusive() ? 0 : free[kind] - held.amounts()[kind]);
            }
        }
        return free[0] > 0 ? free : new long[free.length];
    }
}

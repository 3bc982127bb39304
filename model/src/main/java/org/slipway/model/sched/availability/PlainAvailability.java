package org.slipway.model.sched.availability;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Block;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.resource.NodeSpace;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.sched.placement.BlockCatalogue;
import org.slipway.model.sched.placement.BlockOption;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.Interiors;
import org.slipway.model.sched.placement.NodeLoad;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;

/** The slow twin of the exact availabilities: it tries every time at which something ends, in order. */
public final class PlainAvailability extends PlainMachine implements Availability.Keeping {

    private final List<Booking> promised = new ArrayList<>();
    private final List<Booking> kept = new ArrayList<>();

    public PlainAvailability(SearchContext context, long now) {
        super(context, now);
    }

    @Override
    public @Nullable Booking startNow(SearchRequest request) {
        Booking preferred = startAsPreferred(request);
        NodeSet others = tenants().barring(request.tenancy(), hardware.mask(hardware.up()));
        return preferred != null || request.opens(now) > now || request.closes() < now
                ? preferred
                : fit(request, now, this, others);
    }

    @Override
    public SearchResult search(SearchRequest request) {
        Booking atOnce = startNow(request);
        return SearchResult.of(atOnce != null ? atOnce : earliest(request, now + context.window()));
    }

    private @Nullable Booking earliest(SearchRequest request, long latest) {
        NavigableSet<Long> starts = new TreeSet<>(List.of(request.opens(now)));
        during(now, Times.FOREVER).forEach(booking -> starts.add(rounded(booking.end())));
        reservations().forEach(reservation -> starts.add(reservation.end()));
        context.reboots().forEach(reboot -> starts.add(reboot.end()));
        for (long start : starts.tailSet(request.opens(now))) {
            Booking booking = start > Math.min(latest, request.closes())
                    ? null
                    : fit(request, start, NodeLoad.UNKNOWN, NodeSet.EMPTY);
            if (booking != null) {
                return booking;
            }
        }
        return null;
    }

    private @Nullable Booking fit(SearchRequest request, long start, NodeLoad load, NodeSet without) {
        Demand demand = request.demand();
        long end = rounded(request.end(start));
        NodeSet barred = during(start, end).stream()
                .filter(other -> context.keepsApart() && other.tenancy().excludes(request.tenancy()))
                .map(other -> other.allocation().nodes())
                .reduce(
                        reserved(request, start, end)
                                .union(closed)
                                .union(without)
                                .union(context.rebooting(start)),
                        NodeSet::union);
        BlockCatalogue blocks = context.blocks();
        if (blocks != null) {
            return onBlock(blocks, request, start, during(start, end), barred);
        }
        if (context.onCounts()) {
            boolean fits = barred.isEmpty()
                    && crowds(start, end)
                            .allMatch(crowd ->
                                    crowd.stream().mapToInt(Booking::cores).sum() + demand.cores()
                                            <= hardware.up().size());
            return fits ? Booking.of(request, start, Allocation.NONE) : null;
        }
        List<Occupancy> states =
                crowds(start, end).map(crowd -> beside(crowd, true)).toList();
        int[] least = rooms(
                demand,
                node -> states.stream()
                        .mapToInt(state -> state.roomByAmounts(demand, node))
                        .min()
                        .orElseThrow());
        Arrays.setAll(
                least,
                node -> barred.contains(node) || demand.capped(least[node]) < demand.leastUseful()
                        ? 0
                        : demand.capped(least[node]));
        Interiors interiors = node -> {
            Resources size = hardware.size(node);
            ToLongFunction<Resource> free = kind -> states.stream()
                    .mapToLong(state -> state.free(node).get(kind))
                    .min()
                    .orElseThrow();
            return NodeSpace.withFree(size, hardware.layout(node), Resources.of(size.kinds(), free));
        };
        return book(request, start, least, load, interiors);
    }

    private @Nullable Booking onBlock(
            BlockCatalogue catalogue, SearchRequest request, long start, List<Booking> others, NodeSet barred) {
        List<Block> held =
                others.stream().map(other -> other.allocation().block()).toList();
        List<BlockOption> free = request.demand().blocks().stream()
                .filter(option -> !option.block().nodes().intersects(barred)
                        && held.stream().noneMatch(option.block()::meets))
                .toList();
        if (free.isEmpty()) {
            return null;
        }
        BlockOption chosen = catalogue.choose(
                free,
                midplane -> held.stream()
                        .filter(block -> block.nodes().contains(midplane))
                        .mapToInt(block -> block.wiring().parts())
                        .reduce(0, (a, b) -> a | b),
                () -> catalogue.freeBeside(held).remove(barred));
        return Booking.of(request, start, Allocation.of(chosen.block(), hardware.cluster()));
    }

    /** What holds the machine at each time in {@code [from, to)} at which that can be more than just before. */
    private Stream<List<Booking>> crowds(long from, long to) {
        return Stream.concat(
                        Stream.of(from),
                        during(from, to).stream().map(Booking::start).filter(time -> time > from))
                .distinct()
                .map(time -> during(time, time + 1));
    }

    private List<Booking> during(long from, long to) {
        return Stream.of(running, promised, kept)
                .flatMap(List::stream)
                .filter(booking -> booking.start() < to && rounded(booking.end()) > from)
                .toList();
    }

    private long rounded(long end) {
        return Times.ceiling(end, context.resolution());
    }

    @Override
    public long nextBooking(int node) {
        return during(now, Times.FOREVER).stream()
                .mapToLong(Booking::start)
                .filter(time -> time > now && coresHeld(node, time) > coresHeld(node, time - 1))
                .reduce(super.nextBooking(node), Math::min);
    }

    private int coresHeld(int node, long time) {
        return during(time, time + 1).stream()
                .mapToInt(booking -> booking.allocation().on(node).cores())
                .sum();
    }

    @Override
    public void promise(Booking booking) {
        promised.add(booking);
    }

    @Override
    public void dropPromises() {
        promised.clear();
        closed = NodeSet.EMPTY;
    }

    @Override
    public void keep(Booking promise) {
        kept.add(promise);
    }

    @Override
    public void withdraw(Booking promise) {
        kept.remove(promise);
    }

    @Override
    public @Nullable Booking moveEarlier(SearchRequest request, Booking promise) {
        withdraw(promise);
        Booking moved = earliest(request, promise.start() - 1);
        keep(moved == null ? promise : moved);
        return moved;
    }
}

package org.slipway.model.sched.availability;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.Interiors;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.time.Times;

/** On real nodes, a promise holds just what its job needs, in the earliest hole. */
public final class ExactAvailability extends NodeAvailability implements Availability.Inspectable {
    private final Timelines timelines;
    private final HoleSearch holes;
    private final LowerBounds bounds = new LowerBounds();
    private final List<Booking> promises = new ArrayList<>();
    // A promise can only move into room that was freed after it was last searched for, which is since the last round
    // of compression began.
    private final NodeMask freedThisRound;
    private final NodeMask freedLastRound;
    private final NodeMask freed;

    public ExactAvailability(SearchContext context, long now) {
        super(context, now);
        timelines = new Timelines(context, () -> reservations);
        holes = new HoleSearch(context, timelines);
        freedThisRound = hardware.mask(hardware.cluster().all());
        freedLastRound = new NodeMask(hardware.nodes());
        freed = new NodeMask(hardware.nodes());
    }

    @Override
    protected void narrowForNow(SearchRequest request, NodeMask nodes) {
        removeReserved(request, now, timelines.end(request, now), nodes);
    }

    @Override
    protected int roomNow(SearchRequest request, int node) {
        return timelines.room(request, node, now);
    }

    @Override
    protected Interiors interiorsNow(SearchRequest request) {
        return timelines.interiors(request, now);
    }

    @Override
    public long nextBooking(int node) {
        return Math.min(super.nextBooking(node), timelines.nextFall(node, now));
    }

    @Override
    public SearchResult search(SearchRequest request) {
        Booking atOnce = startNow(request);
        return SearchResult.of(atOnce != null ? atOnce : later(request));
    }

    private @Nullable Booking later(SearchRequest request) {
        // Who else is on a node is no part of a demand.
        long from = context.keepsApart() ? request.opens(now) : bounds.from(request, now);
        Booking found = holes.earliest(
                request.from(from), request.demand().candidates().capable(), now, now + context.window());
        bounds.note(request, holes.firstEnough());
        return found;
    }

    @Override
    public void advance(long time) {
        super.advance(time);
        bounds.forget();
    }

    @Override
    public void promise(Booking booking) {
        promises.add(booking);
        keep(booking);
    }

    @Override
    public void dropPromises() {
        super.dropPromises();
        bounds.forget();
        promises.forEach(this::withdraw);
        promises.clear();
    }

    @Override
    public void occupy(Booking booking) {
        super.occupy(booking);
        keep(booking);
    }

    @Override
    public void release(Booking booking) {
        super.release(booking);
        withdraw(booking);
    }

    @Override
    public void keep(Booking promise) {
        timelines.change(now, promise, -1);
    }

    @Override
    public void withdraw(Booking promise) {
        if (timelines.change(now, promise, 1)) {
            freedThisRound.add(promise.allocation().nodes());
            failures.forget();
            bounds.forget();
        }
    }

    @Override
    public boolean beginCompression() {
        freedLastRound.assign(freedThisRound);
        freedThisRound.clear();
        return freedLastRound.count() > 0;
    }

    @Override
    public @Nullable Booking moveEarlier(SearchRequest request, Booking promise) {
        if (!freedRoomHelps(request, promise)) {
            return null;
        }
        timelines.change(now, promise, 1);
        Demand demand = request.demand();
        NodeMask among = demand.maxNodes() == 1 ? freed : demand.candidates().capable();
        Booking moved = holes.earliest(request, among, now, promise.start() - 1);
        keep(moved == null ? promise : moved);
        if (moved != null) {
            freedThisRound.add(promise.allocation().nodes());
            failures.forget();
            bounds.forget();
        }
        return moved;
    }

    private boolean freedRoomHelps(SearchRequest request, Booking promise) {
        freed.assign(freedLastRound)
                .add(freedThisRound)
                .retain(request.demand().candidates().capable());
        if (freed.count(promise.allocation().nodes()) > 0) {
            return true;
        }
        for (int node = freed.next(0); node >= 0; node = freed.next(node + 1)) {
            if (timelines.firstRoom(request, node, now, promise.start() - 1) != Times.FOREVER) {
                return true;
            }
        }
        return false;
    }

    @Override
    public FreeCapacity supply(SearchRequest request, long start) {
        NodeMask capable = request.demand().candidates().capable();
        int nodes = 0;
        long cores = 0;
        for (int node = capable.next(0); node >= 0; node = capable.next(node + 1)) {
            if (timelines.firstRoom(request, node, start, start) == start) {
                nodes++;
                cores += timelines.room(request, node, start);
            }
        }
        return new FreeCapacity(nodes, cores);
    }

    @Override
    public boolean fitsAt(SearchRequest request, long start) {
        Booking found = holes.earliest(
                request.from(start), request.demand().candidates().capable(), now, start);
        return found != null;
    }

    @Override
    public long nextChange(SearchRequest request, long after) {
        IntStream nodes = request.demand().candidates().capable().toSet().stream();
        return SearchContext.nextChange(reservations, after, nodes.mapToLong(one -> timelines.nextChange(one, after)));
    }

    @Override
    public void retrace(SearchRequest request, long until, Attempts attempts) {
        attempts.walk(this, request, request.opens(now), Math.min(until, now + context.window() + 1));
    }
}

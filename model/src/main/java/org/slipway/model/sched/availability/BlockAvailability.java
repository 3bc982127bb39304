package org.slipway.model.sched.availability;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.resource.Resource;
import org.slipway.model.sched.placement.BlockCatalogue;
import org.slipway.model.sched.placement.BlockOption;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.workload.AdvanceReservation;

/** Backfill on a torus: a promise holds a block, with its node cards and its cables, in the earliest hole. */
public final class BlockAvailability implements Availability.Inspectable {
    private final SearchContext context;
    private final Cluster cluster;
    private final BlockCatalogue catalogue;
    private final BlockTimelines timelines;
    private final BlockSearch search;
    private final Failures failures = new Failures();
    private final LowerBounds bounds = new LowerBounds();
    private final NodeMask closed;
    private final List<Booking> promises = new ArrayList<>();
    private List<AdvanceReservation> reservations;
    private long now;

    /** Whether anything came free since the last round of compression began. */
    private boolean freed = true;

    public BlockAvailability(SearchContext context, BlockCatalogue catalogue, long now) {
        this.context = context;
        this.now = now;
        cluster = context.hardware().cluster();
        this.catalogue = catalogue;
        reservations = context.reservationsAt(now);
        closed = new NodeMask(cluster.size());

        timelines = new BlockTimelines(catalogue, context.resolution());
        search = new BlockSearch(catalogue, timelines, () -> reservations, closed);
    }

    @Override
    public void advance(long time) {
        now = time;
        reservations = context.reservationsAt(now);
        forget();
    }

    @Override
    public boolean mightStart(SearchRequest request) {
        if (failures.cover(request) || request.opens(now) > now) {
            return false;
        }
        if (search.fits(request, now, now)) {
            return true;
        }
        failures.add(request);
        return false;
    }

    @Override
    public @Nullable Booking startNow(SearchRequest request) {
        return mightStart(request) ? search.earliest(request, now, now, cluster) : null;
    }

    @Override
    public SearchResult search(SearchRequest request) {
        long latest = now + context.window();
        Booking found = search.earliest(request, bounds.from(request, now), latest, cluster);
        bounds.note(request, found == null ? latest : found.start());
        return SearchResult.of(found);
    }

    @Override
    public void retrace(SearchRequest request, long until, Attempts attempts) {
        attempts.walk(this, request, request.opens(now), Math.min(until, now + context.window() + 1));
    }

    @Override
    public void promise(Booking booking) {
        promises.add(booking);
        keep(booking);
    }

    @Override
    public void dropPromises() {
        promises.forEach(this::withdraw);
        promises.clear();
        closed.clear();
        forget();
    }

    @Override
    public void close(SearchRequest request) {
        closed.add(context.partitionOf(request).nodes());
    }

    @Override
    public void occupy(Booking booking) {
        keep(booking);
    }

    @Override
    public void release(Booking booking) {
        withdraw(booking);
    }

    @Override
    public void keep(Booking promise) {
        timelines.change(now, promise, 1);
    }

    @Override
    public void withdraw(Booking promise) {
        timelines.change(now, promise, -1);
        freed = true;
        forget();
    }

    private void forget() {
        failures.forget();
        bounds.forget();
    }

    @Override
    public FreeCapacity supply(SearchRequest request, long start) {
        NodeMask nodes = new NodeMask(cluster.size());
        Demand demand = request.demand();
        for (BlockOption option : demand.blocks()) {
            Wiring wiring = option.block().wiring();
            int node = option.block().nodes().first();
            nodes.set(
                    node,
                    nodes.has(node)
                            || (wiring.small()
                                    && search.firstFree(request, node, wiring.parts(), start, start) == start));
        }
        demand.candidates().capable().toSet().stream()
                .filter(node -> catalogue.failedParts(node) == 0
                        && search.firstFree(request, node, Wiring.ALL_PARTS, start, start) == start)
                .forEach(node -> nodes.set(node, true));
        return new FreeCapacity(nodes.count(), cluster.total(Resource.CORES, nodes.toSet()));
    }

    @Override
    public boolean fitsAt(SearchRequest request, long start) {
        return request.opens(now) <= start && search.fits(request, start, start);
    }

    @Override
    public long nextChange(SearchRequest request, long after) {
        IntStream all = IntStream.range(0, catalogue.resources());
        return SearchContext.nextChange(reservations, after, all.mapToLong(one -> timelines.nextChange(one, after)));
    }

    @Override
    public boolean beginCompression() {
        boolean any = freed;
        freed = false;
        return any;
    }

    @Override
    public @Nullable Booking moveEarlier(SearchRequest request, Booking promise) {
        timelines.change(now, promise, -1);
        Booking moved = search.earliest(request, request.opens(now), promise.start() - 1, cluster);
        keep(moved == null ? promise : moved);
        if (moved != null) {
            freed = true;
            forget();
        }
        return moved;
    }
}

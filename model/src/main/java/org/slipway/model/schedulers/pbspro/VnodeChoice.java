package org.slipway.model.schedulers.pbspro;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.SearchContext;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Chunks;

/** Chooses vnodes for one job at each time that is tried: by placement sets, and then by buckets or first fit. */
final class VnodeChoice {
    private final SearchContext context;
    private final Vnodes vnodes;
    private final SearchRequest request;
    private final Chunks chunks;
    private final List<AdvanceReservation> reservations;
    private final VnodeSet all;
    private final SetOrder order;
    private final @Nullable LoadOrder load;
    private final long now;
    private final boolean exclusive;
    private final boolean byBuckets;
    private final boolean maySpan;
    private final boolean hasSets;

    VnodeChoice(
            SearchContext context,
            Vnodes vnodes,
            SearchRequest request,
            VnodeSet all,
            List<VnodeSet> sets,
            @Nullable LoadOrder load,
            long now) {
        this.load = load;
        this.now = now;
        this.context = context;
        this.vnodes = vnodes;
        this.request = request;
        this.all = all;
        chunks = request.demand().request().chunks();
        reservations = context.reservationsAt(now);
        order = new SetOrder(sets, vnodes);
        hasSets = !sets.isEmpty();
        exclusive = request.demand().allocator().whole();
        byBuckets = Buckets.serve(request.demand().request(), request.reservation() != null, context.policy());
        // On the bucket path a job does not wait for a set that could hold it.
        maySpan = sets.stream().anyMatch(set -> set.couldHold(chunks, context.hardware()))
                ? byBuckets
                : sets.isEmpty() || !context.policy().get(PbsProSettings.NO_SPANNING);
    }

    void passed(CalendarWalk.Event event) {
        if (event.starts()) {
            order.started(event.held());
        }
        if (load != null) {
            load.change(vnodes.asked(event.held()), event.starts() ? 1 : -1);
        }
        if (load != null && event.ofJob() && event.starts()) {
            load.sort();
        }
    }

    /** Brings the order of the sets up to a time. */
    void reach(long time) {
        if (!hasSets) {
            return;
        }
        NodeSet reserved = reserved(time, time + 1);
        order.recount(time, node -> context.hardware().up().contains(node) && !reserved.contains(node));
    }

    /** A quick test that is true whenever the job could start at a time, or a try could sort the vnodes again. */
    boolean worthTrying(long time) {
        long free = 0;
        for (int node : all.order()) {
            free += vnodes.freeCores(node, time);
        }
        return load != null || free >= request.demand().request().cores();
    }

    /** At the time that was last reached, and off some vnodes; or null. */
    @Nullable
    Booking at(long start, NodeSet closed) {
        long end = request.end(start);
        NodeSet open = all.members()
                .intersection(context.hardware().up())
                .minus(closed)
                .minus(reserved(start, end))
                .minus(context.rebooting(start));
        ChunkFit fit = new ChunkFit(vnodes, chunks, open::contains, exclusive, start, end);
        Allocation found = null;
        for (int i = 0; found == null && i < order.size(); i++) {
            found = inSet(order.get(i), fit, start);
        }
        if (found == null && maySpan) {
            found = anywhere(fit, start);
        }
        return found == null ? null : Booking.of(request, start, found);
    }

    /**
     * A set's buckets learn of a cycle's top jobs only when something ends. So a job that starts now can take an idle vnode
     * that a top job is counting on.
     */
    private @Nullable Allocation inSet(VnodeSet set, ChunkFit fit, long start) {
        if (!byBuckets) {
            return load == null
                    ? fit.firstFit(set.order())
                    : fit.firstFit(set.members(), load.copy().sort());
        }
        return start == now
                ? fit.byBuckets(set, node -> reservedAfter(node, now), node -> !reservedAfter(node, now))
                : fit.byBuckets(set, node -> bookedAfter(node, start), node -> false);
    }

    private @Nullable Allocation anywhere(ChunkFit fit, long start) {
        if (byBuckets) {
            return fit.byBuckets(all, node -> bookedAfter(node, start), node -> false);
        }
        return load == null ? fit.firstFit(all.order()) : fit.firstFit(all.members(), load);
    }

    private boolean bookedAfter(int node, long time) {
        return vnodes.bookedAfter(node, time) || reservedAfter(node, time);
    }

    private boolean reservedAfter(int node, long time) {
        return reservations.stream()
                .anyMatch(one -> one.start() > time && one.nodes().contains(node) && !PbsPro.isDedicatedTime(one));
    }

    private NodeSet reserved(long from, long to) {
        return reservations.stream()
                .filter(one -> request.barredBy(one, from, to))
                .map(AdvanceReservation::nodes)
                .reduce(NodeSet.EMPTY, NodeSet::union);
    }
}

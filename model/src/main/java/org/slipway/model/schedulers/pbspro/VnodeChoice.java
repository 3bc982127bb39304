package org.slipway.model.schedulers.pbspro;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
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
    private final boolean exclusive;
    private final boolean byBuckets;
    private final boolean maySpan;
    private final boolean hasSets;

    VnodeChoice(
            SearchContext context, Vnodes vnodes, SearchRequest request, VnodeSet all, List<VnodeSet> sets, long now) {
        this.context = context;
        this.vnodes = vnodes;
        this.request = request;
        this.all = all;
        chunks = request.demand().request().chunks();
        reservations = context.reservationsAt(now);
        order = new SetOrder(sets, vnodes);
        hasSets = !sets.isEmpty();
        exclusive = request.demand().allocator().whole();
        byBuckets = request.tenancy().exclusive()
                && request.reservation() == null
                && chunks.spread() != Chunks.Spread.PACK
                && chunks.parts().stream().allMatch(part -> part.on().isEmpty());
        // On the bucket path a job does not wait for a set that could hold it.
        maySpan = sets.stream().anyMatch(set -> set.couldHold(chunks, context.hardware()))
                ? byBuckets
                : sets.isEmpty() || !context.policy().get(PbsProSettings.NO_SPANNING);
    }

    void started(Allocation taken) {
        order.started(taken);
    }

    /** Brings the order of the sets up to a time. */
    void reach(long time) {
        if (!hasSets) {
            return;
        }
        NodeSet reserved = reserved(time, time + 1);
        order.recount(time, node -> context.hardware().up().contains(node) && !reserved.contains(node));
    }

    /** A quick test that is true whenever the job could start at a time. */
    boolean hasCores(long time) {
        long free = 0;
        for (int node : all.order()) {
            free += vnodes.freeCores(node, time);
        }
        return free >= request.demand().request().cores();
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
        IntPredicate bookedLater = node -> vnodes.bookedAfter(node, start)
                || reservations.stream()
                        .anyMatch(one -> one.start() > start && one.nodes().contains(node));
        for (VnodeSet set : Stream.concat(order.sets().stream(), Stream.of(all).filter(any -> maySpan))
                .toList()) {
            Allocation found = byBuckets ? fit.byBuckets(set, bookedLater) : fit.firstFit(set.order());
            if (found != null) {
                return Booking.of(request, start, found);
            }
        }
        return null;
    }

    private NodeSet reserved(long from, long to) {
        return reservations.stream()
                .filter(one -> request.barredBy(one, from, to))
                .map(AdvanceReservation::nodes)
                .reduce(NodeSet.EMPTY, NodeSet::union);
    }
}

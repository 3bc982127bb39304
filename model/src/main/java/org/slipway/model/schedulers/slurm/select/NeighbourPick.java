package org.slipway.model.schedulers.slurm.select;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.Offer;

/** One go at covering a job from runs of neighbouring nodes, the best-fitting run first. */
final class NeighbourPick {
    /** Neighbours on offer. Required nodes count towards neither size; the anchor is the first of them, or -1. */
    private record Stretch(int from, int to, int nodes, long room, long cores, long weight, int anchor) {}

    private final boolean shared;
    private final Demand demand;
    private final Offer offer;
    private final Tally tally;

    NeighbourPick(Hardware hardware, boolean shared, Demand demand, Offer offer) {

        this.shared = shared;
        this.demand = demand;
        this.offer = offer;
        tally = new Tally(hardware, demand, offer, shared);
    }

    @Nullable
    NodeSet pick() {

        List<Stretch> stretches = stretches();
        while (tally.wantsMore()) {
            if (stretches.isEmpty() || tally.allowedNodes <= 0) {
                return null;
            }
            Stretch best = stretches.remove(best(stretches));
            if (contiguous()
                    && !(suffices(best)
                            && demand.required()
                                    .minus(NodeSet.range(best.from(), best.to()))
                                    .isEmpty())) {
                return null;
            }
            fill(best);
        }
        return tally.picked.toSet();
    }

    private List<Stretch> stretches() {
        boolean byWeight = shared && tally.weights.differ();
        List<Stretch> stretches = new ArrayList<>();
        int from = offer.nodes().next(0);
        while (from >= 0) {
            int gap = offer.nodes().nextGap(from);
            int to = byWeight && !contiguous() ? tally.weights.sameUntil(from, gap) : gap;
            NodeSet named = demand.required().isEmpty()
                    ? NodeSet.EMPTY
                    : demand.required().intersection(NodeSet.range(from, to));
            if (to - from > named.size()) {
                long room = offer.room(from, to)
                        - (named.isEmpty()
                                ? 0
                                : named.stream().mapToLong(offer::room).sum());
                int anchor = named.isEmpty() ? -1 : named.first();
                stretches.add(new Stretch(
                        from,
                        to,
                        to - from - named.size(),
                        room,
                        countsGpus()
                                ? IntStream.range(from, to)
                                        .mapToLong(this::cores)
                                        .sum()
                                : room,
                        byWeight ? tally.weights.of(to - 1) : 0,
                        anchor));
            }
            from = offer.nodes().next(to);
        }
        return stretches;
    }

    private boolean countsGpus() {
        return demand.allocator().countsGpus();
    }

    /** How tight a fit is goes by cores, even for a job whose room is counted in GPUs. */
    private int cores(int node) {
        int each = demand.request().need().gpus().coresEach();
        return !countsGpus()
                ? offer.room(node)
                : each > 0 ? each * offer.room(node) : offer.interiors().freeCores(node);
    }

    private boolean contiguous() {
        return demand.request().locality().contiguous();
    }

    /** Each run in turn challenges the best so far, so the result depends on their order. */
    private int best(List<Stretch> stretches) {
        int best = 0;
        for (int i = 1; i < stretches.size(); i++) {
            best = beats(stretches.get(i), stretches.get(best)) ? i : best;
        }
        return best;
    }

    private boolean beats(Stretch challenger, Stretch best) {
        if ((challenger.anchor() >= 0 && best.anchor() < 0) || challenger.weight() < best.weight()) {
            return true;
        }
        if (challenger.weight() > best.weight()) {
            return contiguous() && suffices(challenger) && !suffices(best);
        }
        return suffices(challenger)
                ? !suffices(best) || challenger.cores() < best.cores()
                : challenger.cores() > best.cores();
    }

    private boolean suffices(Stretch stretch) {
        return stretch.room() >= tally.missingCores
                && stretch.nodes() >= tally.missingNodes - (contiguous() ? 0 : tally.optionalNodes);
    }

    private void fill(Stretch stretch) {
        boolean anchored = stretch.anchor() >= 0;
        int tightest = shared && !anchored && tally.missingNodes <= 1 ? tightestWithAllCores(stretch) : -1;
        if (tightest >= 0) {
            tally.take(tightest);
            return;
        }
        int start = anchored ? stretch.anchor() : stretch.from();
        for (int node = start; node < stretch.to() && tally.wantsMore(); node++) {
            consider(node, anchored);
        }
        for (int node = start - 1; node >= stretch.from() && tally.wantsMore(); node--) {
            consider(node, anchored);
        }
    }

    private int tightestWithAllCores(Stretch stretch) {
        int tightest = -1;
        for (int node = stretch.from(); node < stretch.to(); node++) {
            if (offer.room(node) >= tally.missingCores && (tightest < 0 || cores(node) < cores(tightest))) {
                tightest = node;
            }
        }
        return tightest;
    }

    /** The last node that the job may take must bring all the missing cores, unless it lies beside a required one. */
    private void consider(int node, boolean anchored) {
        if (!tally.picked.has(node)
                && (tally.allowedNodes > 1
                        || (tally.allowedNodes == 1 && (anchored || offer.room(node) >= tally.missingCores)))) {
            tally.take(node);
        }
    }
}

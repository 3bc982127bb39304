package org.slipway.model.schedulers.slurm.select;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Network;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.Offer;
import org.slipway.model.sched.placement.Placement;
import org.slipway.model.sched.placement.Weights;
import org.slipway.model.time.Times;

/**
 * As Slurm's {@code topology/block}: a job, or each of its segments, lies in one block of the smallest size that covers
 * it, and in as few blocks of the size below as it can.
 */
final class BaseBlockPlacement implements Placement {
    private final Hardware hardware;
    private final List<NodeSet> bases;
    private final int baseSize;

    /** How many base blocks each size of block has. */
    private final NavigableSet<Integer> spans = new TreeSet<>();

    BaseBlockPlacement(Hardware hardware, Network network) {
        this.hardware = hardware;
        bases = network.units().stream().map(Network.Unit::nodes).toList();
        baseSize = network.blockSizes().get(0);
        network.blockSizes().forEach(size -> spans.add(size / baseSize));
    }

    @Override
    public @Nullable NodeSet pick(Demand demand, Offer offer) {
        int segment = demand.request().arrangement().segment();
        if (segment == 0 || segment >= demand.minNodes()) {
            return pickOne(demand, offer);
        }
        if (demand.minNodes() % segment != 0 || !demand.required().isEmpty()) {
            return null;
        }
        int segments = demand.minNodes() / segment;
        Demand each = demand.part((demand.cores() - 1) / segments + 1, segment, segment);
        Offer left = offer.within(offer.nodes().copy());
        for (int i = 0; i < segments; i++) {
            NodeSet nodes = pickOne(each, left);
            if (nodes == null) {
                return null;
            }
            left.nodes().remove(nodes);
        }
        return offer.nodes().copy().remove(left.nodes()).toSet();
    }

    private @Nullable NodeSet pickOne(Demand demand, Offer offer) {
        int needed = (demand.minNodes() - 1) / baseSize + 1;
        int inner = Objects.requireNonNullElse(spans.lower(needed), 1);
        int span = Objects.requireNonNullElse(spans.ceiling(needed), (int) Times.ceiling(bases.size(), inner));
        int mostInner = (needed - 1) / inner + 1;
        Tally tally = new Tally(hardware, demand, offer, true);
        NodeSet offered = offer.nodes().toSet();
        List<NodeSet> free = bases.stream().map(offered::intersection).toList();
        List<NodeSet> best = List.of();
        for (List<NodeSet> block : groups(free, span)) {
            NodeSet nodes = union(block);
            int reach = groups(block, inner).stream()
                    .map(group -> union(group).size())
                    .sorted(Comparator.reverseOrder())
                    .limit(mostInner)
                    .reduce(0, Integer::sum);
            if (demand.required().minus(nodes).isEmpty()
                    && reach >= demand.minNodes()
                    && tally.room(nodes) >= demand.cores()
                    && (best.isEmpty() || fitsTighter(nodes, union(best), tally.weights))) {
                best = block;
            }
        }
        NodeSet open = tally.takeLightest(union(best));
        return best.isEmpty() ? null : fill(tally, groups(best, inner), open, mostInner);
    }

    private static boolean fitsTighter(NodeSet nodes, NodeSet best, Weights weights) {
        int byWeight = Long.compare(weights.lightest(nodes), weights.lightest(best));
        return byWeight < 0 || (byWeight == 0 && nodes.size() <= best.size());
    }

    /** Fills the inner blocks that the job is already on, and then as many more as it may have. */
    private static @Nullable NodeSet fill(Tally tally, List<List<NodeSet>> inner, NodeSet open, int most) {
        NodeSet taken = tally.picked.toSet();
        List<List<NodeSet>> left = new ArrayList<>();
        int used = 0;
        for (List<NodeSet> block : inner) {
            List<NodeSet> usable = block.stream().map(open::intersection).toList();
            if (union(block).intersects(taken)) {
                used++;
                fillBases(tally, usable);
            } else {
                left.add(usable);
            }
        }
        for (; tally.wantsMore() && used < most && !left.isEmpty(); used++) {
            fillBases(
                    tally,
                    left.remove(
                            bestFit(left.stream().map(BaseBlockPlacement::union).toList(), tally.missingNodes)));
        }
        return used > most ? null : tally.result();
    }

    private static void fillBases(Tally tally, List<NodeSet> bases) {
        List<NodeSet> left = new ArrayList<>(bases);
        while (tally.wantsMore() && !left.isEmpty()) {
            tally.takeFrom(left.remove(bestFit(left, tally.missingNodes)));
        }
    }

    /** The smallest that is enough, or else the largest; the last of equals. */
    private static int bestFit(List<NodeSet> choices, int wanted) {
        ToLongFunction<Integer> waste = index -> choices.get(index).size() >= wanted
                ? choices.get(index).size()
                : Long.MAX_VALUE - choices.get(index).size();
        return IntStream.range(0, choices.size())
                .boxed()
                .min(Comparator.comparingLong(waste).thenComparing(Comparator.reverseOrder()))
                .orElseThrow();
    }

    private static List<List<NodeSet>> groups(List<NodeSet> sets, int size) {
        return IntStream.iterate(0, from -> from < sets.size(), from -> from + size)
                .mapToObj(from -> sets.subList(from, Math.min(sets.size(), from + size)))
                .toList();
    }

    private static NodeSet union(List<NodeSet> sets) {
        return sets.stream().reduce(NodeSet.EMPTY, NodeSet::union);
    }
}

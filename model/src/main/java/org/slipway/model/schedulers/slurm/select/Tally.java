package org.slipway.model.schedulers.slurm.select;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.sched.placement.Offer;
import org.slipway.model.sched.placement.Weights;

/** The nodes picked for a job so far, and what it still lacks. */
final class Tally {
    final NodeMask picked;
    int missingNodes;
    long missingCores;
    int allowedNodes;

    /** Of a range, those that it would do without. */
    final int optionalNodes;

    final Weights weights;
    private final Demand demand;
    private final Offer offer;

    /** Begins with the job's required nodes. */
    Tally(Hardware hardware, Demand demand, Offer offer, boolean shared) {
        weights = SchedulingWeights.of(hardware, demand, offer, shared);
        this.demand = demand;
        this.offer = offer;
        picked = new NodeMask(hardware.nodes());
        missingNodes = demand.minNodes();
        missingCores = demand.cores();
        allowedNodes = demand.maxNodes();
        optionalNodes = demand.request().grows()
                ? Math.max(0, demand.minNodes() - demand.request().minNodes())
                : 0;
        demand.required().forEach(this::take);
    }

    boolean wantsMore() {
        return missingNodes > 0 || missingCores > 0;
    }

    void take(int node) {
        long wanted = Math.max(
                missingCores - Math.max(missingNodes - 1, 0),
                demand.allocator().countsGpus() ? 1 : demand.request().need().minCores());
        missingCores -= demand.allocator().whole() ? offer.room(node) : Math.min(offer.room(node), wanted);
        missingNodes--;
        allowedNodes--;
        picked.set(node, true);
    }

    /** Takes nodes in order while the job wants and may have more, and returns how many. */
    int takeFrom(NodeSet nodes) {
        int before = missingNodes;
        nodes.forEach(node -> {
            if (wantsMore() && allowedNodes > 0 && !picked.has(node)) {
                take(node);
            }
        });
        return before - missingNodes;
    }

    long room(NodeSet nodes) {
        return IntStream.range(0, nodes.rangeCount())
                .mapToLong(range -> offer.room(nodes.from(range), nodes.to(range)))
                .sum();
    }

    boolean coveredBy(NodeSet nodes) {
        return nodes.size() >= missingNodes && room(nodes) >= missingCores;
    }

    /** Takes every weight of some nodes that is not enough, lightest first, and returns the nodes of the weight that is. */
    NodeSet takeLightest(NodeSet nodes) {
        NodeSet left = nodes.minus(picked.toSet());
        while (weights.differ() && !left.isEmpty()) {
            long weight = weights.lightest(left);
            NodeSet lightest = NodeSet.of(
                    left.stream().filter(node -> weights.of(node) == weight).toArray());
            if (coveredBy(lightest)) {
                return lightest;
            }
            takeFrom(lightest);
            left = left.minus(lightest);
        }
        return left;
    }

    @Nullable
    NodeSet result() {
        return wantsMore() ? null : picked.toSet();
    }
}

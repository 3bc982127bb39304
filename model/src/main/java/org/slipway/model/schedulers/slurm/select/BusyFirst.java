package org.slipway.model.schedulers.slurm.select;

import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.sched.placement.Offer;
import org.slipway.model.sched.placement.OrderedPlacement;
import org.slipway.model.sched.placement.Placement;
import org.slipway.model.sched.placement.Weights;

/**
 * {@code bf_busy_nodes}: within each weight, the nodes that are in use before the idle ones. Where the busy ones were
 * enough, Slurm still adds the first idle one, and keeps it for the job until its next pass.
 */
public record BusyFirst(Placement usual, NodeMask idle, Hardware hardware) implements Placement {
    @Override
    public @Nullable NodeSet pick(Demand demand, Offer offer) {
        if (demand.request().locality().contiguous() || !offer.nodes().hasAll(demand.required())) {
            return usual.pick(demand, offer);
        }
        int[] order = OrderedPlacement.sorted(NodeSelection.others(demand, offer), node -> idle.has(node) ? 1 : 0);
        NodeSet picked = NodeSelection.inOrder(hardware, demand, offer, order);
        return picked != null
                ? picked.union(surplus(demand, offer, picked))
                : OrderedPlacement.firstFit(hardware).pick(demand, offer);
    }

    private NodeSet surplus(Demand demand, Offer offer, NodeSet picked) {
        Weights weights = SchedulingWeights.of(hardware, demand, offer, true);
        NodeSet chosen = picked.minus(demand.required());
        long last = chosen.stream().mapToLong(weights::of).max().orElse(0);
        IntPredicate idleAndAsHeavy = node -> idle.has(node) && weights.of(node) == last;
        return chosen.isEmpty() || chosen.stream().anyMatch(idleAndAsHeavy)
                ? NodeSet.EMPTY
                : NodeSet.of(offer.nodes().toSet().minus(picked).stream()
                        .filter(idleAndAsHeavy)
                        .filter(node -> offer.room(node) >= demand.leastUseful())
                        .limit(1));
    }

    @Override
    public List<Offer> tries(Demand demand, Offer offer) {
        return usual.tries(demand, offer);
    }
}

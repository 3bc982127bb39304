package org.slipway.model.engine.placement;

import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.policy.NodeOrder;
import org.slipway.model.policy.SlurmVersion;
import org.slipway.model.policy.SlurmVersion.Rule;

/** Slurm's choice of nodes: best-fitting runs of neighbours and, on shared nodes, retries without the fullest ones. */
final class NeighbourPlacement implements Placement {
    private final Hardware hardware;
    private final boolean shared;
    private final SlurmVersion version;

    NeighbourPlacement(Hardware hardware, boolean shared, SlurmVersion version) {
        this.hardware = hardware;
        this.shared = shared;
        this.version = version;
    }

    @Override
    public @Nullable NodeSet pick(Demand demand, Offer offer) {
        if (!offer.nodes().hasAll(demand.required())) {
            return null;
        }
        if (shared && demand.maxNodes() == 1 && version.has(Rule.ONE_NODE_FIRST_FIT)) {
            return new OrderedPlacement(hardware, NodeOrder.FIRST).pick(demand, offer);
        }
        NodeSet picked = new NeighbourPick(hardware, shared, demand, offer).pick();
        return picked != null || !shared ? picked : pickWithoutFullest(demand, offer);
    }

    private @Nullable NodeSet pickWithoutFullest(Demand demand, Offer offer) {
        int[] spare = offer.nodes().toSet().minus(demand.required()).stream().toArray();
        if (OrderedPlacement.take(demand, offer, OrderedPlacement.sorted(spare, node -> -offer.room(node))) == null) {
            return null;
        }
        int[] fullestFirst = OrderedPlacement.sorted(spare, offer.room());
        Offer narrowed = new Offer(offer.nodes().copy(), offer.room(), offer.uniformRoom());
        int left = offer.nodes().count();
        int dropped = 0;
        while (dropped < fullestFirst.length) {
            int fewest = offer.room(fullestFirst[dropped]);
            int allowed = version.has(Rule.DROPS_NODES_SINGLY) ? 1 : Math.max(left - demand.minNodes(), 1);
            for (;
                    allowed > 0 && dropped < fullestFirst.length && offer.room(fullestFirst[dropped]) == fewest;
                    allowed--) {
                narrowed.nodes().set(fullestFirst[dropped++], false);
                left--;
            }
            if (left < demand.minNodes()) {
                return null;
            }
            NodeSet picked = new NeighbourPick(hardware, true, demand, narrowed).pick();
            if (picked != null) {
                return picked;
            }
        }
        return null;
    }
}

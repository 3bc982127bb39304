package org.slipway.model.engine.placement;

import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Torus;
import org.slipway.model.policy.NodeOrder;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;

/** Picks a job's nodes from an offer. It keeps no state, and leaves the offer as it is. */
public interface Placement {
    /** The nodes, or null if the job does not fit. */
    @Nullable
    NodeSet pick(Demand demand, Offer offer);

    static Placement of(Hardware hardware, Policy policy) {
        Placement placement = new CountedPlacement(ofKind(hardware, policy));
        // A job with a range of nodes takes as many as are on offer.
        return (demand, offer) -> {
            int most = demand.request().grows()
                    ? Math.min(demand.maxNodes(), offer.nodes().count())
                    : 0;
            NodeSet grown = most > demand.minNodes() ? placement.pick(demand.on(most), offer) : null;
            return grown != null ? grown : placement.pick(demand, offer);
        };
    }

    private static Placement ofKind(Hardware hardware, Policy policy) {
        Torus torus = hardware.cluster().torus();
        NodeOrder order = policy.get(Settings.NODE_ORDER);
        if (torus != null) {
            return new BoxPlacement(torus, order == NodeOrder.LAST);
        }
        if (order != NodeOrder.NEIGHBOURS) {
            return new OrderedPlacement(hardware, order);
        }
        boolean shared = policy.get(Settings.SHARE_NODES);
        Placement neighbours = new NeighbourPlacement(hardware, shared, policy.get(Settings.SLURM_VERSION));
        if (shared && Settings.usesSlurmTable(policy)) {
            return neighbours;
        }
        // The pick by neighbours can miss a fit that exists, which only cons_tres is meant to do.
        Placement thorough = new OrderedPlacement(hardware, NodeOrder.FIRST);
        return (demand, offer) -> {
            NodeSet nodes = neighbours.pick(demand, offer);
            return nodes != null ? nodes : thorough.pick(demand, offer);
        };
    }
}

package org.slipway.model.engine.placement;

import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Network;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.policy.NodeOrder;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.schedulers.maui.MauiSettings;
import org.slipway.model.schedulers.slurm.SlurmSettings;
import org.slipway.model.schedulers.slurm.SlurmVersion;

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
        Network network = hardware.cluster().network();
        NodeOrder order = policy.get(Settings.NODE_ORDER);
        boolean shared = policy.get(Settings.SHARE_NODES);
        SlurmVersion version = policy.get(SlurmSettings.SLURM_VERSION);
        Placement thorough = new OrderedPlacement(hardware, NodeOrder.FIRST);
        boolean byTopology = policy.placesByTopology(hardware.cluster());
        if (!byTopology && order != NodeOrder.NEIGHBOURS) {
            return new OrderedPlacement(hardware, order, policy.get(MauiSettings.FORMULA));
        }
        Placement once = !byTopology
                ? (demand, offer) -> new NeighbourPick(hardware, shared, demand, offer).pick()
                : network.ofBlocks()
                        ? new BaseBlockPlacement(hardware, network)
                        : new SwitchPlacement(hardware, network, version);
        Placement slurms = shared || byTopology ? new RetryingPlacement(once, version) : once;
        boolean firstFitOnOne = shared && !byTopology && version.has(SlurmVersion.Rule.ONE_NODE_FIRST_FIT);
        // The pick by neighbours can miss a fit that exists, which only cons_tres is meant to do.
        boolean mayMiss = byTopology || (shared && SlurmSettings.usesSlurmTable(policy));
        return (demand, offer) -> {
            if (!offer.nodes().hasAll(demand.required())) {
                return null;
            }
            NodeSet nodes = (firstFitOnOne && demand.maxNodes() == 1 ? thorough : slurms).pick(demand, offer);
            return nodes != null || mayMiss ? nodes : thorough.pick(demand, offer);
        };
    }
}

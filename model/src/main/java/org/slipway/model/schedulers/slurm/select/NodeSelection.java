package org.slipway.model.schedulers.slurm.select;

import static org.slipway.model.sched.placement.OrderedPlacement.sorted;

import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Network;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.policy.NodeOrder;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.Scheduler;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.sched.placement.Offer;
import org.slipway.model.sched.placement.OrderedPlacement;
import org.slipway.model.sched.placement.Placement;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmVersion;
import org.slipway.model.schedulers.slurm.settings.SlurmVersion.Rule;

/** Which of Slurm's ways of picking nodes a cluster has: by neighbours, by switches or by base blocks. */
public final class NodeSelection {
    private NodeSelection() {}

    public static void addTo(Scheduler scheduler, Snapshot site) {
        Policy policy = site.actingPolicy();
        if (policy.placesByTopology(site.cluster()) || policy.get(Settings.NODE_ORDER) == NodeOrder.NEIGHBOURS) {
            scheduler.placing(NodeSelection::of);
        }
    }

    public static Placement of(Hardware hardware, Policy policy) {
        Network network = hardware.cluster().network();
        boolean shared = policy.get(Settings.SHARE_NODES);
        SlurmVersion version = policy.get(SlurmSettings.SLURM_VERSION);
        Placement thorough = OrderedPlacement.firstFit(hardware);
        boolean byTopology = policy.placesByTopology(hardware.cluster());
        Placement once = !byTopology
                ? (demand, offer) -> new NeighbourPick(hardware, shared, demand, offer).pick()
                : network.ofBlocks()
                        ? new BaseBlockPlacement(hardware, network)
                        : new SwitchPlacement(hardware, network, version);
        Placement slurms = shared || byTopology ? new RetryingPlacement(once, version) : once;
        boolean firstFitOnOne = shared && !byTopology && version.has(Rule.ONE_NODE_FIRST_FIT);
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

    /** {@code bf_busy_nodes}: within each weight, takes the nodes that are in use before the idle ones. */
    public static @Nullable NodeSet busyFirst(Demand demand, Offer offer, NodeMask idle, Hardware hardware) {
        int[] others = offer.nodes().toSet().minus(demand.required()).stream().toArray();
        NodeSet picked = offer.nodes().hasAll(demand.required())
                ? OrderedPlacement.take(
                        demand, offer, sorted(sorted(others, node -> idle.has(node) ? 1 : 0), hardware::weight))
                : null;
        return picked != null ? picked : OrderedPlacement.firstFit(hardware).pick(demand, offer);
    }
}

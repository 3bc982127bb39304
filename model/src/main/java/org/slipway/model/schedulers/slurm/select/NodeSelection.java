package org.slipway.model.schedulers.slurm.select;

import java.util.List;
import java.util.stream.IntStream;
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
import org.slipway.model.schedulers.slurm.settings.SelectSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmVersion;
import org.slipway.model.schedulers.slurm.settings.SlurmVersion.Rule;
import org.slipway.model.workload.Locality;

/** Which of Slurm's ways of picking nodes a job gets: the least loaded, from the end, by topology or by neighbours. */
public final class NodeSelection implements Placement {
    private final Hardware hardware;
    private final boolean shared;
    private final boolean leastLoaded;
    private final boolean serialAtEnd;
    private final boolean topologyOptional;
    private final boolean firstFitOnOne;
    private final boolean mayMiss;
    private final Placement thorough;
    private final Placement byNeighbours;
    private final Placement byLoad;
    private final @Nullable SwitchPlacement switches;
    private final @Nullable Placement byTopology;

    private NodeSelection(Hardware hardware, Policy policy) {
        this.hardware = hardware;
        Network network = hardware.cluster().network();
        SlurmVersion version = policy.get(SlurmSettings.SLURM_VERSION);
        boolean topology = policy.placesByTopology(hardware.cluster());
        shared = policy.get(Settings.SHARE_NODES);
        leastLoaded = policy.get(SelectSettings.LEAST_LOADED);
        serialAtEnd = shared && policy.get(SelectSettings.SERIAL_AT_END);
        topologyOptional = policy.get(SelectSettings.TOPOLOGY_OPTIONAL);
        firstFitOnOne = shared && version.has(Rule.ONE_NODE_FIRST_FIT);
        // The pick by neighbours can miss a fit that exists, which only cons_tres is meant to do.
        mayMiss = shared && SlurmSettings.usesSlurmTable(policy);
        thorough = OrderedPlacement.firstFit(hardware);
        Placement neighbours = (demand, offer) -> new NeighbourPick(hardware, shared, demand, offer).pick();
        byNeighbours = shared ? new RetryingPlacement(neighbours, version) : neighbours;
        byLoad = new RetryingPlacement(this::leastLoadedFirst, version);
        switches = topology && !network.ofBlocks() ? new SwitchPlacement(hardware, network, version) : null;
        byTopology = !topology
                ? null
                : new RetryingPlacement(
                        switches != null ? switches : new BaseBlockPlacement(hardware, network), version);
    }

    public static void addTo(Scheduler scheduler, Snapshot site) {
        Policy policy = site.actingPolicy();
        if (policy.placesByTopology(site.cluster()) || policy.get(Settings.NODE_ORDER) == NodeOrder.NEIGHBOURS) {
            scheduler.placing(NodeSelection::new);
        }
    }

    @Override
    public List<Offer> tries(Demand demand, Offer offer) {
        return shared ? SlurmTries.of(hardware, demand, offer) : List.of(offer);
    }

    @Override
    public @Nullable NodeSet pick(Demand demand, Offer all) {
        Offer offer = shared && demand.maxNodes() == 1 && demand.leastUseful() > 1 ? withRoomForAll(demand, all) : all;
        if (!offer.nodes().hasAll(demand.required())) {
            return null;
        }
        Locality locality = demand.request().locality();
        if (byTopology != null && switches == null) {
            return byTopology.pick(demand, offer);
        }
        if (shared
                && (leastLoaded
                        || hardware.cluster()
                                .partitions()
                                .get(demand.partition())
                                .sharing()
                                .leastLoaded())) {
            return byLoad.pick(demand, offer);
        }
        if (serialAtEnd && demand.request().cores() == 1 && demand.minNodes() == 1) {
            int[] lastFirst = OrderedPlacement.sorted(others(demand, offer), node -> -node);
            return inOrder(hardware, demand, offer, lastFirst);
        }
        if (byTopology != null
                && switches != null
                && !locality.contiguous()
                && (!topologyOptional || locality.switches() > 0)) {
            NodeSet nodes = byTopology.pick(demand, offer);
            return nodes != null && switches.onFewEnough(demand, nodes) ? nodes : null;
        }
        NodeSet nodes = firstFitOnOne && demand.maxNodes() == 1
                ? inOrder(hardware, demand, offer, others(demand, offer))
                : byNeighbours.pick(demand, offer);
        if (nodes == null && locality.contiguous() && shared) {
            // Slurm's second try counts only the cores that the job's tasks per node need, so no one large node outbids
            // a run.
            nodes = byNeighbours.pick(
                    demand,
                    new Offer(
                            offer.nodes(),
                            node -> demand.capped(offer.room(node)),
                            0,
                            offer.load(),
                            offer.interiors(),
                            offer.unready()));
        }
        return nodes != null || mayMiss || locality.contiguous() ? nodes : thorough.pick(demand, offer);
    }

    /** For a job of one node, a node without room for all its tasks is no part of a run of neighbours, or of a switch. */
    private static Offer withRoomForAll(Demand demand, Offer offer) {
        NodeMask enough = offer.nodes().copy();
        for (int node = enough.next(0); node >= 0; node = enough.next(node + 1)) {
            enough.set(node, offer.room(node) >= demand.leastUseful());
        }
        return new Offer(enough, offer.room(), offer.uniformRoom(), offer.load(), offer.interiors(), offer.unready());
    }

    private @Nullable NodeSet leastLoadedFirst(Demand demand, Offer offer) {
        return OrderedPlacement.take(
                demand,
                offer,
                LeastLoaded.order(hardware, demand, offer, useful(demand, offer, others(demand, offer))));
    }

    static int[] others(Demand demand, Offer offer) {
        return offer.nodes().toSet().minus(demand.required()).stream().toArray();
    }

    /** Takes nodes in a given order within each weight. */
    static @Nullable NodeSet inOrder(Hardware hardware, Demand demand, Offer offer, int[] nodes) {
        return OrderedPlacement.take(
                demand,
                offer,
                SchedulingWeights.of(hardware, demand, offer, true).lightestFirst(useful(demand, offer, nodes)));
    }

    private static int[] useful(Demand demand, Offer offer, int[] nodes) {
        return demand.maxNodes() > 1
                ? nodes
                : IntStream.of(nodes)
                        .filter(node -> offer.room(node) >= demand.leastUseful())
                        .toArray();
    }
}

package org.slipway.model.sched.placement;

import static org.slipway.model.sched.placement.Demand.Prospect.FITS;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.Torus;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.Allocator;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.Resources;
import org.slipway.model.sched.placement.Demand.Prospect;
import org.slipway.model.sched.placement.Hardware.NodeClass;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Constraint;
import org.slipway.model.workload.Request;

/** Resolves requests into demands, filtering each class of nodes once for each distinct need. */
public final class Demands {
    private record Key(Request request, int partition, NodeSet within, int maxNodes) {}

    private record Shape(Allocator allocator, Constraint constraint, NodeSet allowed, NodeSet useful) {}

    /** Nodes of one class that serve a shape under one choice of its constraint. */
    private record Supply(NodeSet nodes, int room, boolean up) {}

    private record Use(NodeNeed need, int mostCores) {}

    private record Filtered(Candidates candidates, List<List<Supply>> supplies) {}

    private final Hardware hardware;
    private final boolean wholeNodes;
    private final boolean tracksMemory;

    private final Placement placement;
    private final boolean byTopology;
    private final @Nullable BlockCatalogue blocks;
    private final Map<Key, Demand> demands = new HashMap<>();
    private final Map<Use, Allocator> allocators = new HashMap<>();
    private final Map<Shape, Filtered> shapes = new HashMap<>();
    private final Map<NodeSet, NodeMask> masks = new HashMap<>();

    private final Map<NodeSet, Integer> usableIds = new HashMap<>();

    public Demands(Hardware hardware, Placement placement, Policy policy) {

        this.hardware = hardware;
        this.placement = placement;
        this.byTopology = policy.placesByTopology(hardware.cluster());
        Torus torus = hardware.cluster().torus();
        this.blocks = torus == null ? null : new BlockCatalogue(hardware.cluster(), torus, policy);
        this.wholeNodes = policy.wholeNodes(hardware.cluster());

        this.tracksMemory = policy.get(Settings.TRACK_MEMORY);
    }

    /** Null for an ordinary cluster. */
    public @Nullable BlockCatalogue blocks() {
        return blocks;
    }

    /** Resolves a request in a partition, using only the nodes {@code within} a reservation or the whole cluster. */
    public Demand of(Request request, int partition, NodeSet within, int maxNodes) {
        return demands.computeIfAbsent(new Key(request, partition, within, maxNodes), this::resolve);
    }

    private Demand resolve(Key key) {
        Request request = key.request();
        NodeNeed need = request.need();
        Partition partition = hardware.cluster().partitions().get(key.partition());
        NodeSet allowed = partition.nodes().intersection(key.within()).minus(request.excluded());
        // A job that names all its nodes is searched for on those alone.
        NodeSet useful =
                blocks == null && request.required().size() >= request.maxNodes() ? request.required() : allowed;
        Allocator allocator = allocators.computeIfAbsent(
                new Use(need, partition.sharing().maxCores()),
                use -> new Allocator(
                        need,
                        hardware.cluster().resources(),
                        wholeNodes || need.exclusive(),
                        tracksMemory,
                        use.mostCores(),
                        hardware.gpuParts()));
        Filtered filtered = shapes.computeIfAbsent(
                new Shape(allocator, request.constraint(), allowed, useful), shape -> filter(shape, allocator));
        int counted = request.constraint().counts().stream()
                .mapToInt(Constraint.Count::nodes)
                .sum();
        int named = Math.max(request.required().size(), counted);
        int minNodes = Math.max(Math.max(request.minNodes(), named), (request.cores() - 1) / need.maxCores() + 1);
        int maxNodes = Math.min(Math.max(request.maxNodes(), minNodes), key.maxNodes());
        Candidates nodes = filtered.candidates();
        long onOthers = (maxNodes - 1L) * Math.min(nodes.largestRoom(), need.maxCores());
        int least = (int) Math.max(1, (allocator.countsGpus() ? need.gpus().inAll() : request.cores()) - onOthers);
        int id = demands.size();
        Demand demand =
                new Demand(id, request, key.partition(), allocator, nodes, minNodes, maxNodes, least, FITS, List.of());
        if (blocks != null) {
            return onTorus(blocks, demand, filtered, partition);
        }
        if (fitsEmpty(demand, filtered, true)) {
            return demand;
        }
        return demand.with(fitsEmpty(demand, filtered, false) ? Prospect.NEEDS_NODES_BACK : Prospect.NEVER_FITS);
    }

    /** The request is rounded up to the smallest legal block that could serve it, whatever is broken at present. */
    private Demand onTorus(BlockCatalogue catalogue, Demand demand, Filtered filtered, Partition partition) {
        List<NodeMask> choices = filtered.supplies().stream()
                .map(supplies -> shared(supplies.stream().map(Supply::nodes).reduce(NodeSet.EMPTY, NodeSet::union)))
                .toList();
        Resources midplane = hardware.size(choices.stream()
                .mapToInt(nodes -> nodes.next(0))
                .filter(node -> node >= 0)
                .findFirst()
                .orElse(0));
        int parts = demand.request().parts(midplane);
        List<BlockOption> options = catalogue.optionsFor(
                demand.request(),
                parts,
                block -> block.nodes().size() <= partition.maxNodes()
                        && choices.stream().anyMatch(nodes -> nodes.hasAll(block.nodes()))
                        && (demand.required().isEmpty()
                                || demand.required().minus(block.nodes()).isEmpty())
                        && demand.candidates().counted().stream()
                                .allMatch(counted -> counted.nodes().count(block.nodes()) >= counted.count()));
        List<BlockOption> usable = options.stream().filter(BlockOption::usable).toList();
        return options.isEmpty()
                ? demand.inBlocks(options, (parts - 1) / Wiring.PARTS + 1, Prospect.NEVER_FITS)
                : demand.inBlocks(
                        usable,
                        options.get(0).block().nodes().size(),
                        usable.isEmpty() ? Prospect.NEEDS_NODES_BACK : FITS);
    }

    private Filtered filter(Shape shape, Allocator allocator) {
        NodeSet usable = shape.allowed().intersection(hardware.up());
        NodeMask capable = new NodeMask(hardware.nodes());
        List<NodeMask> choices = new ArrayList<>();
        List<List<Supply>> supplies = new ArrayList<>();
        for (Predicate<List<String>> choice : shape.constraint().choices()) {
            NodeMask featured = new NodeMask(hardware.nodes());
            List<Supply> supply = new ArrayList<>();
            for (NodeClass group : hardware.classes()) {
                Node node = group.example();
                NodeSet nodes = choice.test(node.features()) && allocator.largeEnough(node.size(), node.layout())
                        ? group.nodes().intersection(shape.allowed())
                        : NodeSet.EMPTY;
                boolean up = node.state() == Node.State.UP;
                // A node without the devices stays a choice, with no room. A search in batches can tell the two apart.
                int room = allocator.emptyRoom(node.size(), node.layout());
                featured.add(up ? nodes : NodeSet.EMPTY);
                if (room > 0 && !nodes.isEmpty()) {
                    supply.add(new Supply(nodes, room, up));
                    capable.add(up ? nodes.intersection(shape.useful()) : NodeSet.EMPTY);
                }
            }
            supply.sort(Comparator.comparingInt(Supply::room).reversed());
            supplies.add(supply);
            choices.add(shared(featured.toSet()));
        }
        IntSummaryStatistics rooms =
                supplies.stream().flatMap(List::stream).mapToInt(Supply::room).summaryStatistics();
        List<Candidates.Counted> counted = shape.constraint().counts().stream()
                .map(count -> new Candidates.Counted(
                        shared(hardware.cluster().where(node -> count.kind().test(node.features()))), count.nodes()))
                .toList();
        int largest = Math.max(0, rooms.getMax());
        int id = usableIds.computeIfAbsent(usable, nodes -> usableIds.size());
        boolean uniform = rooms.getMin() >= largest;
        Candidates candidates = new Candidates(
                shape.allowed(), shared(usable), id, choices, shared(capable.toSet()), largest, uniform, counted);
        return new Filtered(candidates, supplies);
    }

    /** Many needs select the same nodes, and on a very large machine each mask is tens of kilobytes. */
    private NodeMask shared(NodeSet nodes) {
        return masks.computeIfAbsent(nodes, hardware::mask);
    }

    private boolean fitsEmpty(Demand demand, Filtered filtered, boolean onlyUp) {
        Predicate<Supply> counts = supply -> supply.up() || !onlyUp;
        return demand.minNodes() <= demand.maxNodes()
                && filtered.supplies().stream()
                        .anyMatch(all ->
                                suffices(demand, all.stream().filter(counts).toList()));
    }

    private boolean suffices(Demand demand, List<Supply> largestFirst) {

        // Where the shape of the pick matters, counting is not enough.
        if (byTopology
                || demand.request().locality().contiguous()
                || !demand.candidates().counted().isEmpty()) {
            NodeMask nodes = new NodeMask(hardware.nodes());
            largestFirst.forEach(supply -> nodes.add(supply.nodes()));
            return placement.pick(demand.asOf(Times.FOREVER), Offer.ofEmpty(nodes, demand, hardware)) != null;
        }
        int required = 0;
        int others = 0;
        long cores = 0;
        for (Supply supply : largestFirst) {
            int named = supply.nodes().intersection(demand.required()).size();
            int taken = Math.min(
                    supply.nodes().size() - named,
                    demand.maxNodes() - demand.required().size() - others);
            required += named;
            others += taken;
            cores += (long) (named + taken) * demand.capped(supply.room());
        }
        return required == demand.required().size() && demand.coveredBy(required + others, cores);
    }
}

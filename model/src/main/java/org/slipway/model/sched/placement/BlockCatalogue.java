package org.slipway.model.sched.placement;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.Block;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Cuboid;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Torus;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.policy.NodeOrder;
import org.slipway.model.policy.PlacementSettings;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.workload.Arrangement;
import org.slipway.model.workload.Request;

/** The legal blocks of a torus under a policy. Those of the dynamic layout are listed for each size when it is first wanted. */
public final class BlockCatalogue {
    /** Beyond this, which is more than twice the largest Blue Gene, the boxes of all sizes are too many to list. */
    private static final int MOST_MIDPLANES = 512;

    private record Kind(int size, int meshAxes) {}

    private final Cluster cluster;
    private final Torus torus;
    private final Policy policy;
    private final int noPassThrough;
    private final NodeSet impassable;

    /** By volume, the most compact first. */
    private final NavigableMap<Integer, List<List<Integer>>> shapes = new TreeMap<>();

    /** By size in parts; empty in the dynamic layout. */
    private final NavigableMap<Integer, List<BlockOption>> defined = new TreeMap<>();

    private final NavigableSet<Integer> sizes = new TreeSet<>();
    private final Map<Kind, List<BlockOption>> made = new ConcurrentHashMap<>();

    public BlockCatalogue(Cluster cluster, Torus torus, Policy policy) {
        this.cluster = cluster;
        this.torus = torus;
        this.policy = policy;
        noPassThrough = policy.get(PlacementSettings.PASS_THROUGH) ? torus.noPassThrough() : -1;
        // On a Blue Gene/Q, which has four axes, the link chips are on the node cards.
        impassable = cluster.where(node -> node.state() == Node.State.DOWN)
                .union(NodeSet.of(torus.failedParts().keySet().stream()
                        .mapToInt(node -> node)
                        .filter(node -> torus.axes() == 4)
                        .toArray()));
        if (policy.get(PlacementSettings.LAYOUT) == PlacementSettings.Layout.DYNAMIC) {
            listShapes();
        } else {
            listDefined();
        }
    }

    private void listShapes() {
        for (int node = 0; node < torus.size(); node++) {
            int far = node;
            List<Integer> shape = IntStream.range(0, torus.axes())
                    .mapToObj(axis -> torus.coordinate(far, axis) + 1)
                    .toList();
            shapes.computeIfAbsent(shape.stream().reduce(1, (a, b) -> a * b), volume -> new ArrayList<>())
                    .add(shape);
        }
        shapes.values()
                .forEach(same -> same.sort(
                        Comparator.comparingInt(shape -> shape.stream().reduce(0, Integer::sum))));
        shapes.keySet().forEach(volume -> sizes.add(volume * Wiring.PARTS));
        for (int parts = torus.smallestBlock() / Wiring.PART_NODES; parts < Wiring.PARTS; parts *= 2) {
            sizes.add(parts);
        }
    }

    private void listDefined() {
        List<Block> blocks = new ArrayList<>();
        for (Block block : torus.blocks()) {
            if (policy.get(PlacementSettings.LAYOUT) == PlacementSettings.Layout.OVERLAP
                    || blocks.stream().noneMatch(block::overlaps)) {
                blocks.add(block);
            }
        }
        blocks.add(torus.block(cluster.all(), 0));
        for (Block block : blocks) {
            Cuboid box = Cuboid.of(torus, block.nodes()).orElseThrow();
            int meshAxes = meshAxes(block.wiring().meshAxes());
            if ((box.passingAxes(meshAxes) & noPassThrough) == 0) {
                defined.computeIfAbsent(block.size(), size -> new ArrayList<>())
                        .add(option(block.wiring().small() ? block : box.wired(meshAxes), box.shape()));
            }
        }
        sizes.addAll(defined.keySet());
    }

    private int meshAxes(int asked) {
        return policy.get(PlacementSettings.CONNECTION).meshAxes(asked);
    }

    /** The midplanes and then the cables. */
    public int resources() {
        return midplanes() * (1 + torus.axes());
    }

    public int midplanes() {
        return cluster.size();
    }

    public int failedParts(int midplane) {
        return torus.failedParts().getOrDefault(midplane, 0);
    }

    private BlockOption option(Block block, List<Integer> shape) {
        NodeMask needs = NodeMask.of(block.nodes(), resources());
        block.wiring().cables().forEach(cable -> needs.set(midplanes() + cable, true));
        boolean usable = block.nodes().minus(cluster.up()).isEmpty()
                && torus.failedParts().entrySet().stream()
                        .noneMatch(failed -> needs.has(failed.getKey())
                                && (failed.getValue() & block.wiring().parts()) != 0)
                && (impassable.isEmpty() || !torus.passedBy(block).intersects(impassable));
        return new BlockOption(block, shape, needs, usable);
    }

    private List<BlockOption> ofSize(int size, int askedMeshes) {
        return shapes.isEmpty()
                ? defined.getOrDefault(size, List.of())
                : made.computeIfAbsent(new Kind(size, meshAxes(askedMeshes)), this::make);
    }

    /** Of equally compact shapes, those that pass through fewer axes come first. */
    private List<BlockOption> make(Kind kind) {
        List<BlockOption> options = new ArrayList<>();
        List<List<Integer>> fitting =
                new ArrayList<>(shapes.getOrDefault(Math.max(1, kind.size() / Wiring.PARTS), List.of()));
        fitting.removeIf(shape -> (new Cuboid(torus, 0, shape).passingAxes(kind.meshAxes()) & noPassThrough) != 0);
        fitting.sort(Comparator.comparingInt(
                shape -> Integer.bitCount(new Cuboid(torus, 0, shape).passingAxes(kind.meshAxes()))));
        for (List<Integer> shape : fitting) {
            for (int i = 0; i < torus.size(); i++) {
                int corner = policy.get(Settings.NODE_ORDER) == NodeOrder.LAST ? torus.size() - 1 - i : i;
                if (kind.size() < Wiring.PARTS) {
                    for (int first = 0; first < Wiring.PARTS; first += kind.size()) {
                        options.add(option(new Block(NodeSet.of(corner), Wiring.small(first, kind.size())), shape));
                    }
                } else if (isFirstCorner(corner, shape)) {
                    options.add(option(new Cuboid(torus, corner, shape).wired(kind.meshAxes()), shape));
                }
            }
        }
        return options;
    }

    /** A box that goes all round a ring is the same from wherever it begins. */
    private boolean isFirstCorner(int corner, List<Integer> shape) {
        return IntStream.range(0, torus.axes())
                .allMatch(axis -> shape.get(axis) < torus.lengths().get(axis) || torus.coordinate(corner, axis) == 0);
    }

    /** The blocks of the smallest size that the machine has for a request, usable or not. */
    List<BlockOption> optionsFor(Request request, int leastParts, Predicate<Block> acceptable) {
        Arrangement asked = request.arrangement();
        for (int size : sizes.tailSet(leastParts, true)) {
            List<BlockOption> options = ofSize(size, asked.meshAxes()).stream()
                    .filter(option ->
                            hasShape(option, asked) && hasWiring(option, asked) && acceptable.test(option.block()))
                    .toList();
            if (!options.isEmpty()) {
                return options;
            }
        }
        return List.of();
    }

    private boolean hasShape(BlockOption option, Arrangement asked) {
        if (asked.geometry().isEmpty()) {
            return true;
        }
        boolean rotates = asked.rotates() && policy.get(PlacementSettings.ROTATION);
        List<Integer> wanted = rotates ? asked.geometry().stream().sorted().toList() : asked.geometry();
        List<Integer> shape = rotates ? option.shape().stream().sorted().toList() : option.shape();
        return IntStream.range(0, wanted.size()).allMatch(axis -> shape.get(axis) >= wanted.get(axis));
    }

    private boolean hasWiring(BlockOption option, Arrangement asked) {
        return asked.meshAxes() == Arrangement.UNSTATED
                || (option.block().wiring().meshAxes() & ~meshAxes(asked.meshAxes())) == 0;
    }

    /** The usable blocks of at most so many parts, for a job that asks for nothing but a size; the largest first. */
    private Stream<BlockOption> upTo(int parts, int leastParts) {
        return torus.size() > MOST_MIDPLANES || parts < leastParts
                ? Stream.of()
                : sizes.subSet(leastParts, true, parts, true).descendingSet().stream()
                        .flatMap(size -> ofSize(size, Arrangement.UNSTATED).stream())
                        .filter(BlockOption::usable);
    }

    /** The largest block that passes a test, and has nothing of some others. */
    public Optional<BlockOption> largestBeside(List<Block> held, Predicate<Block> wanted) {
        NodeMask free = freeBeside(held);
        return upTo(Math.max(1, free.count(cluster.all())) * Wiring.PARTS, 1)
                .filter(option -> free.hasAll(option.needs())
                        || (option.block().wiring().small() && held.stream().noneMatch(option.block()::overlaps)))
                .filter(option -> wanted.test(option.block()))
                .findFirst();
    }

    /** The midplanes and cables of which some blocks have nothing. */
    public NodeMask freeBeside(List<Block> held) {
        NodeMask free = NodeMask.of(NodeSet.range(0, resources()), resources());
        for (Block block : held) {
            free.remove(block.nodes());
            block.wiring().cables().forEach(cable -> free.set(torus.size() + cable, false));
        }
        return free;
    }

    /**
     * Which of some free blocks a job gets. Unless that is the first, a small block goes into the smallest gap that there
     * is, and only then into a midplane of its own.
     */
    public BlockOption choose(List<BlockOption> found, IntUnaryOperator takenParts, Supplier<NodeMask> free) {
        if (found.size() == 1 || takesFirstFit()) {
            return found.get(0);
        }
        BlockOption snuggest = Collections.min(found, Comparator.comparingInt(one -> gap(one.block(), takenParts)));
        Set<NodeSet> seen = new HashSet<>();
        Stream<BlockOption> distinct =
                found.stream().filter(one -> seen.add(one.block().nodes()));
        boolean inGap = gap(snuggest.block(), takenParts) < Wiring.PARTS;
        return inGap ? snuggest : leastFragmenting(distinct.toList(), free.get());
    }

    /** The parts of the largest free small block around this one, or those of a midplane. */
    private int gap(Block block, IntUnaryOperator takenParts) {
        int midplane = block.nodes().first();
        int size = Integer.bitCount(block.wiring().parts());
        int first = Integer.numberOfTrailingZeros(block.wiring().parts());
        int taken = size == Wiring.PARTS ? 0 : takenParts.applyAsInt(midplane) | failedParts(midplane);
        while (taken != 0
                && 2 * size < Wiring.PARTS
                && (Wiring.small(first / (2 * size) * 2 * size, 2 * size).parts() & taken) == 0) {
            size *= 2;
        }
        return taken == 0 ? Wiring.PARTS : size;
    }

    public boolean takesFirstFit() {
        return policy.get(PlacementSettings.FIT) == PlacementSettings.Fit.FIRST_FIT;
    }

    /** Of some free blocks, the one that leaves the largest other block free, and then the most room in all others. */
    private BlockOption leastFragmenting(List<BlockOption> fitting, NodeMask free) {
        int left = free.count(cluster.all()) * Wiring.PARTS
                - fitting.get(0).block().size();
        Stream<BlockOption> others = fitting.size() < 2 ? Stream.of() : upTo(left, Wiring.PARTS);
        List<BlockOption> open = others.filter(one -> free.hasAll(one.needs())).toList();
        BlockOption best = fitting.get(0);
        long bestScore = -1;
        for (BlockOption option : fitting) {
            long largest = 0;
            long room = 0;
            for (BlockOption other : open) {
                if (!other.needs().intersects(option.needs())) {
                    largest = Math.max(largest, other.block().nodes().size());
                    room += other.block().nodes().size();
                }
            }
            best = (largest << 32) + room > bestScore ? option : best;
            bestScore = Math.max(bestScore, (largest << 32) + room);
        }
        return best;
    }
}

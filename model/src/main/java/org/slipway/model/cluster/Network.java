package org.slipway.model.cluster;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slipway.model.message.BadInputException;

/**
 * What {@code topology.conf} says of an ordinary cluster: a tree of switches, or base blocks that join in powers of two.
 *
 * @param units the switches or the base blocks, in the file's order, which settles ties
 * @param blockSizes in nodes, from that of a base block up; empty for a tree
 */
public record Network(List<Unit> units, List<Integer> blockSizes) {
    public static final Network NONE = new Network(List.of(), List.of());

    /**
     * A switch or a base block.
     *
     * @param nodes all that are below it
     * @param children the switches just below it; none for a leaf
     */
    public record Unit(String name, NodeSet nodes, List<String> children) {
        public Unit on(NodeSet others) {
            return new Unit(name, others, children);
        }
    }

    public Network {
        units = List.copyOf(units);
        blockSizes = List.copyOf(blockSizes);
        for (int size : blockSizes) {
            if (size < 1 || size % blockSizes.get(0) != 0 || Integer.bitCount(size / blockSizes.get(0)) != 1) {
                throw new BadInputException(
                        "each block size must be the first times a power of two, not " + blockSizes);
            }
        }
    }

    /** Switches of which only the leaves list their nodes. */
    public static Network tree(List<Unit> listed) {
        Map<String, Unit> byName = new HashMap<>();
        listed.forEach(unit -> {
            if (byName.put(unit.name(), unit) != null) {
                throw new BadInputException("switch " + unit.name() + " is listed twice");
            }
        });
        Map<String, NodeSet> below = new HashMap<>();
        Stream<Unit> filled = listed.stream().map(unit -> unit.on(below(unit.name(), byName, below)));
        return new Network(filled.toList(), List.of());
    }

    private static NodeSet below(String name, Map<String, Unit> unvisited, Map<String, NodeSet> known) {
        NodeSet nodes = known.get(name);
        if (nodes == null) {
            Unit unit = unvisited.remove(name);
            if (unit == null) {
                throw new BadInputException("switch " + name + " is not listed, or is below itself");
            }
            nodes = unit.children().isEmpty()
                    ? unit.nodes()
                    : unit.children().stream()
                            .map(child -> below(child, unvisited, known))
                            .reduce(NodeSet.EMPTY, NodeSet::union);
            known.put(name, nodes);
        }
        return nodes;
    }

    /** Without sizes, Slurm joins up to 16 base blocks, and takes the smallest of them as the base. */
    public static Network blocks(List<Unit> listed, List<Integer> sizes) {
        int least = listed.stream().mapToInt(unit -> unit.nodes().size()).min().orElse(1);
        Stream<Integer> doubling = Stream.iterate(Math.max(1, least), size -> 2 * size);
        return new Network(listed, sizes.isEmpty() ? doubling.limit(5).toList() : sizes);
    }

    public boolean ofBlocks() {
        return !blockSizes.isEmpty();
    }

    /** The leaf switches or the base blocks. */
    public Stream<Unit> leaves() {
        return units.stream().filter(unit -> unit.children().isEmpty());
    }
}

package org.slipway.model.cluster;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.message.BadInputException;

/**
 * A Blue Gene's grid of midplanes. They are the cluster's nodes, in order, with the last axis counting fastest. Along
 * each axis, every line of them is a ring of cables.
 *
 * @param smallestBlock in compute nodes; a whole midplane's 512 where there are no small blocks
 * @param noPassThrough a bit for each axis along which a block may not pass through other midplanes
 * @param failedParts by midplane, the {@linkplain Wiring#parts parts} that are out of use
 * @param blocks those of the static and the overlap layouts
 */
public record Torus(
        List<Integer> lengths,
        int smallestBlock,
        int noPassThrough,
        Map<Integer, Integer> failedParts,
        List<Block> blocks) {
    public Torus {
        lengths = List.copyOf(lengths);
        failedParts = Collections.unmodifiableMap(new TreeMap<>(failedParts));
        blocks = List.copyOf(blocks);
        if (lengths.size() < 3 || lengths.size() > 4 || lengths.stream().anyMatch(n -> n < 1 || n > 36)) {
            throw new BadInputException("a torus has three or four axes of 1 to 36 midplanes, not " + lengths);
        }
        if (Integer.bitCount(smallestBlock) != 1
                || smallestBlock < Wiring.PART_NODES
                || smallestBlock > Wiring.MIDPLANE_NODES) {
            throw new BadInputException(
                    "the smallest block has 16, 32, 64, 128, 256 or 512 compute nodes, not " + smallestBlock);
        }
    }

    public Torus(List<Integer> lengths) {
        this(lengths, Wiring.MIDPLANE_NODES, 0, Map.of(), List.of());
    }

    public int axes() {
        return lengths.size();
    }

    /** A letter for each axis, as Slurm has them. */
    public String axisNames() {
        return "AXYZ".substring(4 - axes());
    }

    public int size() {
        return stride(-1);
    }

    public int coordinate(int node, int axis) {
        return node / stride(axis) % lengths.get(axis);
    }

    /** One character for each axis, which is how a midplane's name ends. */
    public String coordinates(int node) {
        return IntStream.range(0, axes())
                .mapToObj(axis -> Integer.toString(coordinate(node, axis), 36).toUpperCase(Locale.ROOT))
                .collect(Collectors.joining());
    }

    /** How far apart in the cluster's order two neighbours along an axis are. */
    public int stride(int axis) {
        int stride = 1;
        for (int later = axis + 1; later < lengths.size(); later++) {
            stride *= lengths.get(later);
        }
        return stride;
    }

    /** The next midplane around a ring. */
    public int next(int node, int axis) {
        int stride = stride(axis);
        int length = lengths.get(axis);
        return node + stride * (node / stride % length + 1 < length ? 1 : 1 - length);
    }

    /** The number of the cable from a midplane to the next. */
    public int cable(int node, int axis) {
        return axis * size() + node;
    }

    public int axisOf(int cable) {
        return cable / size();
    }

    public int startOf(int cable) {
        return cable % size();
    }

    /** The midplanes that a block's cables run through, and that are not its own. */
    public NodeSet passedBy(Block block) {
        return NodeSet.of(block.wiring().cables().stream().map(this::startOf)).minus(block.nodes());
    }

    /** The block on some midplanes, which must make a box. */
    public Block block(NodeSet nodes, int meshAxes) {
        return Cuboid.of(this, nodes)
                .orElseThrow(() -> new BadInputException("the midplanes of a block must make a box"))
                .wired(meshAxes);
    }

    /** Reads {@code torus}, {@code mesh} or one for each axis, such as {@code T,T,M}, as a bit for each mesh. */
    public int meshAxes(String connection) {
        String[] words = connection.strip().toLowerCase(Locale.ROOT).split("\\s*,\\s*", -1);
        if ((words.length != 1 && words.length != axes())
                || !Stream.of(words).allMatch(word -> word.matches("t|torus|m|mesh|n|nav"))) {
            throw new BadInputException(
                    "'" + connection + "' is not a connection; write torus, mesh, or T or M for each of the " + axes()
                            + " axes, with commas");
        }
        return bits(axis -> words[axis % words.length].startsWith("m"));
    }

    /** As {@link #meshAxes} reads it. */
    public String connection(int meshAxes) {
        Stream<String> each = IntStream.range(0, axes()).mapToObj(axis -> (meshAxes >> axis & 1) != 0 ? "M" : "T");
        return meshAxes == 0 ? "torus" : meshAxes == (1 << axes()) - 1 ? "mesh" : each.collect(Collectors.joining(","));
    }

    /** Reads {@code X,Z} or {@code ALL}, as a bit for each axis. */
    public int axesNamed(String names) {
        String letters =
                names.toUpperCase(Locale.ROOT).replace("ALL", axisNames()).replaceAll("[\\s,]", "");
        if (!letters.matches("[AXYZ]*")) {
            throw new BadInputException("'" + names + "' is not ALL or some of the axes " + axisNames());
        }
        return bits(axis -> letters.indexOf(axisNames().charAt(axis)) >= 0);
    }

    /** Reads {@code 2x1x4}, in midplanes. */
    public List<Integer> geometry(String text) {
        if (!text.matches("(?i)[1-9]\\d?([x,][1-9]\\d?){" + (axes() - 1) + "}")) {
            throw new BadInputException("'" + text + "' is not a geometry; write the midplanes along each of the "
                    + axes() + " axes, as in " + Cuboid.format(lengths));
        }
        return Stream.of(text.split("[xX,]", -1)).map(Integer::valueOf).toList();
    }

    private int bits(IntPredicate ofAxis) {
        return IntStream.range(0, axes()).filter(ofAxis).map(axis -> 1 << axis).sum();
    }
}

package org.slipway.model.cluster;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A box of midplanes, which runs from a corner along each axis and may wrap around. */
public record Cuboid(Torus torus, int corner, List<Integer> shape) {
    /** The box that some midplanes make, if they do. */
    public static Optional<Cuboid> of(Torus torus, NodeSet nodes) {
        int corner = 0;
        List<Integer> shape = new ArrayList<>();
        for (int axis = 0; axis < torus.axes(); axis++) {
            int along = axis;
            int length = torus.lengths().get(axis);
            BitSet used = new BitSet();
            nodes.forEach(node -> used.set(torus.coordinate(node, along)));
            shape.add(used.cardinality());
            IntStream starts = used.stream().filter(at -> !used.get((at + length - 1) % length));
            corner += torus.stride(axis) * starts.findFirst().orElse(0);
        }
        return Optional.of(new Cuboid(torus, corner, shape))
                .filter(box -> !nodes.isEmpty() && box.nodes().equals(nodes));
    }

    public NodeSet nodes() {
        return NodeSet.of(swept(shape));
    }

    private int[] swept(List<Integer> lengths) {
        int[] nodes = new int[lengths.stream().reduce(1, (a, b) -> a * b)];
        nodes[0] = corner;
        int count = 1;
        for (int axis = 0; axis < torus.axes(); axis++) {
            int stride = torus.stride(axis);
            int ring = torus.lengths().get(axis);
            int from = torus.coordinate(corner, axis);
            for (int step = 1; step < lengths.get(axis); step++) {
                int offset = ((from + step) % ring - from) * stride;
                for (int i = 0; i < count; i++) {
                    nodes[step * count + i] = nodes[i] + offset;
                }
            }
            count *= lengths.get(axis);
        }
        return nodes;
    }

    /** Along a mesh it takes the cables between its members, and along a torus the whole ring. */
    public Block wired(int meshAxes) {
        IntStream.Builder cables = IntStream.builder();
        int meshes = 0;
        for (int axis = 0; axis < torus.axes(); axis++) {
            if (shape.get(axis) > 1) {
                boolean mesh = (meshAxes >> axis & 1) != 0;
                List<Integer> reach = new ArrayList<>(shape);
                reach.set(axis, mesh ? shape.get(axis) - 1 : torus.lengths().get(axis));
                int first = torus.cable(0, axis);
                for (int node : swept(reach)) {
                    cables.add(first + node);
                }
                meshes |= mesh ? 1 << axis : 0;
            }
        }
        return new Block(nodes(), new Wiring(NodeSet.of(cables.build()), Wiring.ALL_PARTS, meshes));
    }

    /** A bit for each axis along which it would pass through other midplanes. */
    public int passingAxes(int meshAxes) {
        int axes = 0;
        for (int axis = 0; axis < torus.axes(); axis++) {
            axes |= shape.get(axis) > 1 && shape.get(axis) < torus.lengths().get(axis) ? 1 << axis : 0;
        }
        return axes & ~meshAxes;
    }

    /** Such as {@code 2x1x4}. */
    public static String format(List<Integer> shape) {
        return shape.stream().map(String::valueOf).collect(Collectors.joining("x"));
    }
}

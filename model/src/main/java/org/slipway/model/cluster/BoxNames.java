package org.slipway.model.cluster;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Prints midplanes in Slurm's notation for boxes, such as {@code bgp[000x011,200]}. */
record BoxNames(Torus torus, String prefix) {
    /** Empty unless every midplane is named by one prefix and its coordinates. */
    static Optional<BoxNames> of(Torus torus, List<Node> nodes) {
        String first = nodes.get(0).name();
        String prefix = first.substring(0, Math.max(0, first.length() - torus.axes()));
        return Optional.of(new BoxNames(torus, prefix))
                .filter(any -> IntStream.range(0, nodes.size())
                        .allMatch(node -> nodes.get(node).name().equals(prefix + torus.coordinates(node))));
    }

    String format(NodeSet nodes) {
        List<String> boxes = new ArrayList<>();
        for (NodeSet left = nodes; !left.isEmpty(); ) {
            NodeSet box = largestFromFirst(left);
            boxes.add(torus.coordinates(box.first()) + (box.size() > 1 ? "x" + torus.coordinates(box.last()) : ""));
            left = left.minus(box);
        }
        String all = String.join(",", boxes);
        return nodes.isEmpty() ? "" : prefix + (nodes.size() == 1 ? all : "[" + all + "]");
    }

    /** The notation has no wrapping, so a box stops at the far side. */
    private NodeSet largestFromFirst(NodeSet nodes) {
        NodeSet box = NodeSet.of(nodes.first());
        for (int axis = torus.axes() - 1; axis >= 0; axis--) {
            int stride = torus.stride(axis);
            NodeSet layer = box;
            int length = torus.lengths().get(axis);
            for (int at = torus.coordinate(nodes.first(), axis) + 1; at < length; at++) {
                layer = NodeSet.of(layer.stream().map(node -> node + stride));
                if (!layer.minus(nodes).isEmpty()) {
                    break;
                }
                box = box.union(layer);
            }
        }
        return box;
    }
}

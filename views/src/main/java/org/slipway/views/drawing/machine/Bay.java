package org.slipway.views.drawing.machine;

import java.util.List;
import org.slipway.model.cluster.NodeSet;

/**
 * The place of a midplane or a node or, in a very large cluster, of several neighbours.
 *
 * @param cell its plane along each axis of space
 */
public record Bay(NodeSet nodes, List<Integer> cell, Vector low, Vector high) {
    public Vector centre() {
        return low.towards(high, 0.5);
    }

    /** A point in it, by the share of its size along each axis. */
    Vector at(double x, double y, double z) {
        return low.plus(x * (high.x() - low.x()), y * (high.y() - low.y()), z * (high.z() - low.z()));
    }
}

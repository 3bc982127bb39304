package org.slipway.views.drawing;

import java.util.List;
import org.slipway.model.cluster.NodeSet;

/** Nodes that are drawn together: those in the same partitions, or a rack of them. One with no racks opens into rows. */
public record Group(String label, NodeSet nodes, List<Group> racks) {

    /** The row of a member, counted from the top of the group. */
    public int rowOf(int node) {
        int row = 0;
        int range = 0;
        for (; nodes.to(range) <= node; range++) {
            row += nodes.to(range) - nodes.from(range);
        }
        return row + node - nodes.from(range);
    }

    public int nodeAt(int row) {
        return nodes.get(row);
    }
}

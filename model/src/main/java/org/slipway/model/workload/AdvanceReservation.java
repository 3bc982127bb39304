package org.slipway.model.workload;

import org.slipway.model.cluster.NodeSet;

/** Nodes that an operator has set aside from {@code start} until {@code end}. Only jobs that name it may use them. */
public record AdvanceReservation(String name, long start, long end, NodeSet nodes, boolean maintenance) {

    public AdvanceReservation {
        if (end <= start) {
            throw new IllegalArgumentException("reservation " + name + " must end after it starts");
        }
    }

    public boolean overlaps(long from, long to) {
        return start < to && end > from;
    }
}

package org.slipway.model.sched.placement;

import java.util.function.IntUnaryOperator;

/**
 * Nodes that a job may take, each with some room.
 *
 * @param uniformRoom the room of every node if that is known to be the same, or else 0
 */
public record Offer(NodeMask nodes, IntUnaryOperator room, int uniformRoom, NodeLoad load) {
    public Offer(NodeMask nodes, IntUnaryOperator room, int uniformRoom) {
        this(nodes, room, uniformRoom, NodeLoad.UNKNOWN);
    }

    /** Capable nodes with nothing on them. */
    public static Offer ofEmpty(NodeMask nodes, Demand demand, Hardware hardware) {
        if (demand.candidates().uniform()) {
            int room = demand.capped(demand.candidates().largestRoom());
            return new Offer(nodes, node -> room, room);
        }
        return new Offer(nodes, node -> demand.capped(demand.allocator().emptyRoom(hardware.size(node))), 0);
    }

    public int room(int node) {
        return room.applyAsInt(node);
    }

    /** The room of the nodes from one index up to another, which must all be on offer. */
    public long room(int from, int to) {
        if (uniformRoom > 0) {
            return (long) uniformRoom * (to - from);
        }
        long total = 0;
        for (int node = from; node < to; node++) {
            total += room(node);
        }
        return total;
    }
}

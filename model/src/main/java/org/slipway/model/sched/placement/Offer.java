package org.slipway.model.sched.placement;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Nodes that a job may take, each with some room.
 *
 * @param uniformRoom the room of every node if that is known to be the same, or else 0
 * @param unready null where no node can be
 */
public record Offer(
        NodeMask nodes,
        IntUnaryOperator room,
        int uniformRoom,
        NodeLoad load,
        Interiors interiors,
        @Nullable Unready unready) {
    public Offer(NodeMask nodes, IntUnaryOperator room, int uniformRoom, NodeLoad load, Interiors interiors) {
        this(nodes, room, uniformRoom, load, interiors, null);
    }

    public Offer withUnready(@Nullable Unready late) {
        return late == null ? this : new Offer(nodes, room, uniformRoom, load, interiors, late);
    }
    /** The same on fewer nodes. */
    public Offer within(NodeMask some) {
        return new Offer(some, room, uniformRoom, NodeLoad.UNKNOWN, interiors, unready);
    }

    /** What is left of it if the job may use only part of each node. */
    public Offer narrowed(Demand demand, Interiors parts) {
        NodeMask left = nodes.copy();
        Map<Integer, Integer> rooms = new HashMap<>();
        for (int node = nodes.next(0); node >= 0; node = nodes.next(node + 1)) {
            int narrower = Math.min(room(node), demand.room(parts.of(node)));
            rooms.put(node, narrower);
            left.set(node, narrower > 0);
        }
        return new Offer(left, node -> rooms.getOrDefault(node, 0), 0, load, parts, unready);
    }

    /** Capable nodes with nothing on them. */
    public static Offer ofEmpty(NodeMask nodes, Demand demand, Hardware hardware) {
        if (demand.candidates().uniform()) {
            int room = demand.capped(demand.candidates().largestRoom());
            return new Offer(nodes, node -> room, room, NodeLoad.UNKNOWN, Interiors.empty(hardware));
        }
        return new Offer(
                nodes,
                node -> demand.capped(demand.emptyRoom(node, hardware)),
                0,
                NodeLoad.UNKNOWN,
                Interiors.empty(hardware));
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

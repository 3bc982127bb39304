package org.slipway.model.sched.placement;

import java.util.List;
import org.slipway.model.cluster.NodeSet;

/**
 * The nodes that could serve a request. The masks are shared, and never changed.
 *
 * @param allowed in the partition and the reservation, and not excluded
 * @param usable those of them that are up, whatever their size and features
 * @param usableId dense from 0, and the same wherever {@code usable} is
 * @param choices those of them with the cores, memory and disk that meet each choice of the constraint; a job's nodes come from one
 * @param capable those in some choice that have room for the job when empty
 * @param largestRoom the most room that any of them has when empty
 * @param uniform whether all capable nodes have that same room
 */
public record Candidates(
        NodeSet allowed,
        NodeMask usable,
        int usableId,
        List<NodeMask> choices,
        NodeMask capable,
        int largestRoom,
        boolean uniform,
        List<Counted> counted) {

    /** So many nodes must come from these. */
    public record Counted(NodeMask nodes, int count) {}

    Candidates uncounted() {
        return new Candidates(allowed, usable, usableId, choices, capable, largestRoom, uniform, List.of());
    }
}

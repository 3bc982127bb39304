package org.slipway.model.sched.placement;

import java.util.List;
import java.util.Map;
import org.slipway.model.resource.NodeSpace;
import org.slipway.model.workload.Allocation;

/** What is free inside the nodes of an offer, for the choices that their rooms do not settle. */
public interface Interiors {
    NodeSpace of(int node);

    default int freeCores(int node) {
        return of(node).freeCores();
    }

    /** What those running jobs of a partition hold that share their cores, each with its seats. */
    default List<Allocation> sharing(String partition) {
        return List.of();
    }

    /** By node, how many of its free cores are only lent by jobs that would be suspended. */
    default Map<Integer, Integer> lent() {
        return Map.of();
    }

    static Interiors empty(Hardware hardware) {
        return node -> new NodeSpace(hardware.size(node), hardware.layout(node), true);
    }
}

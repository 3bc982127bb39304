package org.slipway.model.engine.availability;

import org.slipway.model.engine.placement.Demand;

/** The nodes that have room for a job, and their room in all. On counts, each processor is a node. */
public record FreeCapacity(int nodes, long cores) {
    public boolean covers(Demand demand) {
        return demand.coveredBy(nodes, cores);
    }
}

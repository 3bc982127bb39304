package org.slipway.model.sched.availability;

import org.slipway.model.sched.placement.Demand;

/** The nodes that have room for a job, and their room in all. On counts, each processor is a node. */
public record FreeCapacity(int nodes, long cores) {
    public boolean covers(Demand demand) {
        return demand.coveredBy(nodes, cores);
    }
}

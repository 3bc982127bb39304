package org.slipway.model.explain.overview;

import java.util.List;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.idle.Idleness;
import org.slipway.model.resource.Resource;

/**
 * One kind of resource on some nodes, at an instant. For cores and devices, the three parts add up to the capacity.
 *
 * @param busy what running jobs hold; the parts of a GPU count as fractions of it
 * @param starting what the jobs take that the plan starts at this instant
 * @param idle the rest by its cause, the largest first; empty for memory and for the parts of GPUs, which are not idle on their own account
 */
public record ResourceUse(Resource kind, long capacity, double busy, double starting, List<Idle> idle) {
    /** So much is idle for one cause, on these nodes. */
    public record Idle(Idleness why, double amount, NodeSet nodes) {}
}

package org.slipway.model.cluster;

import org.slipway.model.time.Times;

/**
 * A named group of nodes that jobs are submitted to.
 *
 * @param tier jobs of a higher tier come first, whatever their priority
 * @param priorityFactor its part in a job's priority, relative to the other partitions
 * @param maxTime the longest time limit that may start, or {@link Times#FOREVER}
 * @param qos whose limits bind its jobs, or empty
 * @param maxNodes the most nodes that a job may take, or {@link Integer#MAX_VALUE}
 */
public record Partition(
        String name,
        NodeSet nodes,
        int tier,
        int priorityFactor,
        long maxTime,
        int maxNodes,
        boolean up,
        String qos,
        Yielding yielding,
        Sharing sharing) {

    public static Partition plain(String name, NodeSet nodes) {
        return new Partition(
                name, nodes, 1, 1, Times.FOREVER, Integer.MAX_VALUE, true, "", Yielding.USUAL, Sharing.PLAIN);
    }

    public Partition on(NodeSet others) {
        return new Partition(name, others, tier, priorityFactor, maxTime, maxNodes, up, qos, yielding, sharing);
    }

    public boolean preemptible() {
        return yielding.preemptible();
    }
}

package org.slipway.model.cluster;

import java.util.function.UnaryOperator;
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
        Sharing sharing,
        PartitionTerms terms) {

    public Partition(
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
        this(name, nodes, tier, priorityFactor, maxTime, maxNodes, up, qos, yielding, sharing, PartitionTerms.PLAIN);
    }

    public static Partition plain(String name, NodeSet nodes) {
        return new Partition(
                name, nodes, 1, 1, Times.FOREVER, Integer.MAX_VALUE, true, "", Yielding.USUAL, Sharing.PLAIN);
    }

    public Partition on(NodeSet others) {
        return new Partition(name, others, tier, priorityFactor, maxTime, maxNodes, up, qos, yielding, sharing, terms);
    }

    public Partition withUp(boolean nowUp) {
        return new Partition(
                name, nodes, tier, priorityFactor, maxTime, maxNodes, nowUp, qos, yielding, sharing, terms);
    }

    public Partition limitedTo(long longest, int mostNodes) {
        return new Partition(name, nodes, tier, priorityFactor, longest, mostNodes, up, qos, yielding, sharing, terms);
    }

    public Partition withTier(int changed) {
        return new Partition(
                name, nodes, changed, priorityFactor, maxTime, maxNodes, up, qos, yielding, sharing, terms);
    }

    public Partition withQos(String changed) {
        return new Partition(
                name, nodes, tier, priorityFactor, maxTime, maxNodes, up, changed, yielding, sharing, terms);
    }

    public Partition with(Yielding changed) {
        return new Partition(name, nodes, tier, priorityFactor, maxTime, maxNodes, up, qos, changed, sharing, terms);
    }

    public Partition with(PartitionTerms changed) {
        return new Partition(name, nodes, tier, priorityFactor, maxTime, maxNodes, up, qos, yielding, sharing, changed);
    }

    /** With other names for the accounts and users that it mentions. */
    public Partition renaming(UnaryOperator<String> account, UnaryOperator<String> user) {
        return with(new PartitionTerms(
                terms.admission().renamed(account, user), terms.defaults(), terms.billing(), terms.rules()));
    }

    /** Whether two jobs can hold one core on its nodes: by oversubscription, or while one of them is suspended. */
    public boolean coresOverlap() {
        return sharing.jobsPerCore() > 1 || yielding.mode() == Yielding.Mode.SUSPEND;
    }

    public boolean preemptible() {
        return yielding.preemptible();
    }
}

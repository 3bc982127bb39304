package org.slipway.model.workload;

import org.slipway.model.cluster.NodeSet;

/**
 * The resources that a job asks for. Jobs with equal requests are searched for once.
 *
 * @param cores in all, over between {@code minNodes} and {@code maxNodes} nodes
 * @param grows whether it takes as many nodes as it can get at its start, not as few as it needs
 */
public record Request(
        int cores,
        int minNodes,
        int maxNodes,
        NodeNeed perNode,
        Constraint constraint,
        NodeSet required,
        NodeSet excluded,
        boolean grows) {

    public Request {
        if (cores < 1 || minNodes < 1 || maxNodes < minNodes) {
            throw new IllegalArgumentException(
                    "a job needs at least one core and one node, and its most nodes cannot be below its fewest");
        }
    }

    public Request(
            int cores,
            int minNodes,
            int maxNodes,
            NodeNeed perNode,
            Constraint constraint,
            NodeSet required,
            NodeSet excluded) {
        this(cores, minNodes, maxNodes, perNode, constraint, required, excluded, false);
    }

    /** In all, on its fewest nodes. */
    public long gpus() {
        return Math.max((long) perNode.gpus() * minNodes, perNode.gpusFor(cores));
    }

    /** So many cores, on any number of nodes. */
    public static Request cores(int cores) {
        return new Request(cores, 1, cores, NodeNeed.ANY, Constraint.NONE, NodeSet.EMPTY, NodeSet.EMPTY);
    }

    Request with(NodeNeed need) {
        return new Request(cores, minNodes, maxNodes, need, constraint, required, excluded, grows);
    }
}

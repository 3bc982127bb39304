package org.slipway.model.sched.placement;

import java.util.Comparator;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;

/** The order in which nodes are given out, the lightest first. Null stands for all alike. */
public record Weights(@Nullable IntToLongFunction byNode) {
    public static final Weights EQUAL = new Weights(null);

    public boolean differ() {
        return byNode != null;
    }

    public long of(int node) {
        return byNode == null ? 0 : byNode.applyAsLong(node);
    }

    /** The least among some nodes. */
    public long lightest(NodeSet nodes) {
        return byNode == null ? 0 : nodes.stream().mapToLong(byNode).min().orElse(0);
    }

    /** Nodes of one weight keep their order. */
    public int[] lightestFirst(int[] nodes) {
        return byNode == null
                ? nodes
                : IntStream.of(nodes)
                        .boxed()
                        .sorted(Comparator.comparingLong(byNode::applyAsLong))
                        .mapToInt(node -> node)
                        .toArray();
    }
}

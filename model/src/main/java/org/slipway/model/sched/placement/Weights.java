package org.slipway.model.sched.placement;

import java.util.Comparator;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;

/**
 * The order in which nodes are given out, the lightest first.
 *
 * @param byNode null stands for all alike
 * @param alikeUntil for a node, the first after it whose weight need not be the same
 */
public record Weights(@Nullable IntToLongFunction byNode, IntUnaryOperator alikeUntil) {
    public static final Weights EQUAL = new Weights(null);

    public Weights(@Nullable IntToLongFunction byNode) {
        this(byNode, node -> node + 1);
    }

    /** The first node after one, up to a bound, that has another weight. */
    public int sameUntil(int from, int bound) {
        int node = alikeUntil.applyAsInt(from);
        while (node < bound && of(node) == of(from)) {
            node = alikeUntil.applyAsInt(node);
        }
        return Math.min(node, bound);
    }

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

package org.slipway.views.drawing.gantt;

import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.slipway.model.cluster.NodeSet;

/** The first and last node of each of many jobs, so that a rack finds its own without a look at every job's nodes. */
final class NodeSpans {
    private final IntFunction<NodeSet> nodesOf;
    private final int[] firsts;
    private final int[] lasts;

    NodeSpans(int count, IntFunction<NodeSet> nodesOf) {
        this.nodesOf = nodesOf;
        firsts = new int[count];
        lasts = new int[count];
        for (int i = 0; i < count; i++) {
            note(i);
        }
    }

    private void note(int place) {
        NodeSet nodes = nodesOf.apply(place);
        firsts[place] = nodes.isEmpty() ? Integer.MAX_VALUE : nodes.first();
        lasts[place] = nodes.isEmpty() ? -1 : nodes.last();
    }

    /** The places of those that have any of some nodes, in order. */
    int[] on(NodeSet nodes) {
        if (nodes.isEmpty()) {
            return new int[0];
        }
        int first = nodes.first();
        int last = nodes.last();
        boolean gapless = nodes.rangeCount() == 1;
        IntStream.Builder found = IntStream.builder();
        for (int i = 0; i < firsts.length; i++) {
            if (Math.max(firsts[i], first) <= Math.min(lasts[i], last)) {
                boolean endsInside = gapless && (first <= firsts[i] || lasts[i] <= last);
                if (endsInside || nodesOf.apply(i).intersects(nodes)) {
                    found.add(i);
                }
            }
        }
        return found.build().toArray();
    }
}

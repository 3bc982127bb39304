package org.slipway.model.io.slurm.snapshot;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;

/** Shares out the cores of jobs over their nodes, so that each node's total is what the node reports. */
final class CoreSpread {
    /** A job's cores on each of its nodes, which are in rising order, and those that have no place yet. */
    private static final class Claim {
        private final int[] nodes;
        private final int[] cores;
        private int left;

        Claim(NodeSet nodes, int total) {
            this.nodes = nodes.stream().toArray();
            cores = new int[this.nodes.length];
            left = total;
        }
    }

    /** A job takes cores on a node, and gives up as many on the node of the step before. */
    private record Step(Claim claim, int node, @Nullable Step before) {}

    private final int[] unexplained;
    private final Map<String, Claim> claims = new LinkedHashMap<>();
    private final Map<Integer, List<Claim>> byNode = new HashMap<>();

    /** For each node, the cores that it reports as allocated and that no other job holds. */
    CoreSpread(int[] unexplained) {
        this.unexplained = unexplained;
    }

    /** A job has a core at least on each of its nodes. */
    void claim(String id, NodeSet nodes, int total) {
        Claim claim = new Claim(nodes, total);
        claims.put(id, claim);
        nodes.forEach(node -> {
            byNode.computeIfAbsent(node, any -> new ArrayList<>()).add(claim);
            give(claim, node, 1);
        });
    }

    private void spreadEvenly(Claim claim) {
        for (int before = Integer.MAX_VALUE; claim.left > 0 && claim.left < before; ) {
            before = claim.left;
            int step = Math.max(1, claim.left / claim.nodes.length);
            for (int node : claim.nodes) {
                give(claim, node, Math.max(0, Math.min(Math.min(step, claim.left), unexplained[node])));
            }
        }
    }

    /** Spreads each job evenly, then makes room for what is left by moving other jobs' cores among their own nodes. */
    void settle() {
        claims.values().forEach(this::spreadEvenly);
        // A search that fails shows that no later one can get through the nodes that it reached.
        BitSet full = new BitSet();
        for (Claim claim : claims.values()) {
            while (claim.left > 0) {
                BitSet reached = (BitSet) full.clone();
                Step last = pathToRoom(claim, reached);
                if (last == null) {
                    full = reached;
                    break;
                }
                move(last, claim.left);
            }
        }
    }

    /** Where jobs share cores, they hold more than the nodes have. What is left goes where each job has fewest. */
    void overflow(IntUnaryOperator size) {
        for (Claim claim : claims.values()) {
            int largest = IntStream.of(claim.nodes).map(size).max().orElse(0);
            for (int level = 1; level < largest && claim.left > 0; level++) {
                for (int node : claim.nodes) {
                    if (claim.left > 0 && held(claim, node) <= Math.min(level, size.applyAsInt(node) - 1)) {
                        give(claim, node, 1);
                    }
                }
            }
        }
    }

    int cores(String id, int node) {
        return held(Objects.requireNonNull(claims.get(id)), node);
    }

    private @Nullable Step pathToRoom(Claim first, BitSet reached) {
        Deque<Step> open = new ArrayDeque<>();
        Set<Claim> tried = new HashSet<>(List.of(first));
        IntStream.of(first.nodes).forEach(node -> open.add(new Step(first, node, null)));
        while (!open.isEmpty()) {
            Step step = open.remove();
            if (unexplained[step.node()] > 0) {
                return step;
            }
            if (!reached.get(step.node())) {
                reached.set(step.node());
                for (Claim other : byNode.getOrDefault(step.node(), List.of())) {
                    if (held(other, step.node()) > 1 && tried.add(other)) {
                        IntStream.of(other.nodes).forEach(node -> open.add(new Step(other, node, step)));
                    }
                }
            }
        }
        return null;
    }

    private void move(Step last, int wanted) {
        int count = Math.min(wanted, unexplained[last.node()]);
        for (Step step = last; step.before() != null; step = step.before()) {
            count = Math.min(count, held(step.claim(), step.before().node()) - 1);
        }
        for (Step step = last; step != null; step = step.before()) {
            give(step.claim(), step.node(), count);
            if (step.before() != null) {
                give(step.claim(), step.before().node(), -count);
            }
        }
    }

    private static int held(Claim claim, int node) {
        return claim.cores[Arrays.binarySearch(claim.nodes, node)];
    }

    private void give(Claim claim, int node, int count) {
        claim.cores[Arrays.binarySearch(claim.nodes, node)] += count;
        claim.left -= count;
        unexplained[node] -= count;
    }
}

package org.slipway.model.cluster;

import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An immutable set of nodes, by their index in the cluster, held as ranges. */
public final class NodeSet {
    public static final NodeSet EMPTY = new NodeSet(new int[0]);

    /** Ascending pairs of from (inclusive) and to (exclusive); no two ranges touch. */
    private final int[] bounds;

    private final int size;

    private NodeSet(int[] bounds) {
        this.bounds = bounds;
        int count = 0;
        for (int i = 0; i < bounds.length; i += 2) {
            count += bounds[i + 1] - bounds[i];
        }
        this.size = count;
    }

    public static NodeSet range(int from, int to) {
        return from >= to ? EMPTY : new NodeSet(new int[] {from, to});
    }

    public static NodeSet of(int... nodes) {
        int[] sorted = nodes.clone();
        Arrays.sort(sorted);
        Builder builder = new Builder();
        for (int node : sorted) {
            builder.add(node);
        }
        return builder.build();
    }

    public static NodeSet of(IntStream nodes) {
        return of(nodes.toArray());
    }

    public static NodeSet unionOf(Stream<NodeSet> sets) {
        return sets.reduce(EMPTY, NodeSet::union);
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public int rangeCount() {
        return bounds.length / 2;
    }

    public int from(int range) {
        return bounds[2 * range];
    }

    public int to(int range) {
        return bounds[2 * range + 1];
    }

    public int first() {
        return bounds[0];
    }

    public int last() {
        return bounds[bounds.length - 1] - 1;
    }

    /** The member at a position, counted from the lowest. */
    public int get(int position) {
        int left = position;
        int range = 0;
        while (left >= to(range) - from(range)) {
            left -= to(range) - from(range);
            range++;
        }
        return from(range) + left;
    }

    public boolean contains(int node) {
        int at = Arrays.binarySearch(bounds, node);
        return at >= 0 ? at % 2 == 0 : (-at - 1) % 2 == 1;
    }

    public void forEach(IntConsumer action) {
        for (int i = 0; i < bounds.length; i += 2) {
            for (int node = bounds[i]; node < bounds[i + 1]; node++) {
                action.accept(node);
            }
        }
    }

    public IntStream stream() {
        return IntStream.range(0, rangeCount()).flatMap(range -> IntStream.range(from(range), to(range)));
    }

    public NodeSet union(NodeSet other) {
        return combine(other, (mine, theirs) -> mine || theirs);
    }

    public NodeSet intersection(NodeSet other) {
        if (isEmpty() || other.isEmpty() || last() < other.first() || other.last() < first()) {
            return EMPTY;
        }
        boolean inside = other.rangeCount() == 1 && other.first() <= first() && last() <= other.last();
        return inside ? this : combine(other, (mine, theirs) -> mine && theirs);
    }

    public NodeSet minus(NodeSet other) {
        return other.isEmpty() ? this : combine(other, (mine, theirs) -> mine && !theirs);
    }

    public boolean intersects(NodeSet other) {
        int i = 0;
        int j = 0;
        while (i < bounds.length && j < other.bounds.length) {
            if (bounds[i + 1] <= other.bounds[j]) {
                i += 2;
            } else if (other.bounds[j + 1] <= bounds[i]) {
                j += 2;
            } else {
                return true;
            }
        }
        return false;
    }

    private interface Membership {
        boolean keeps(boolean mine, boolean theirs);
    }

    private NodeSet combine(NodeSet other, Membership membership) {
        int[] result = new int[bounds.length + other.bounds.length];
        int length = 0;
        int i = 0;
        int j = 0;
        while (i < bounds.length || j < other.bounds.length) {
            int mine = i < bounds.length ? bounds[i] : Integer.MAX_VALUE;
            int theirs = j < other.bounds.length ? other.bounds[j] : Integer.MAX_VALUE;
            i += mine <= theirs ? 1 : 0;
            j += theirs <= mine ? 1 : 0;
            if (membership.keeps(i % 2 == 1, j % 2 == 1) != (length % 2 == 1)) {
                result[length++] = Math.min(mine, theirs);
            }
        }
        return new NodeSet(Arrays.copyOf(result, length));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NodeSet set && Arrays.equals(bounds, set.bounds);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bounds);
    }

    @Override
    public String toString() {
        return IntStream.range(0, rangeCount())
                .mapToObj(r -> from(r) + ".." + (to(r) - 1))
                .toList()
                .toString();
    }

    /** Collects nodes in ascending order. */
    public static final class Builder {
        private int[] bounds = new int[4];
        private int length;

        public void add(int node) {
            add(node, node + 1);
        }

        public void add(int from, int to) {
            if (length > 0 && from <= bounds[length - 1]) {
                bounds[length - 1] = Math.max(to, bounds[length - 1]);
                return;
            }
            if (length == bounds.length) {
                bounds = Arrays.copyOf(bounds, 2 * length);
            }
            bounds[length++] = from;
            bounds[length++] = to;
        }

        public NodeSet build() {
            return length == 0 ? EMPTY : new NodeSet(Arrays.copyOf(bounds, length));
        }
    }
}

package org.slipway.model.sched.placement;

import java.util.Arrays;
import org.slipway.model.cluster.NodeSet;

/** A mutable set of nodes, one bit each. Unlike {@link java.util.BitSet}, it compares sets without allocating. */
public final class NodeMask {
    private final long[] words;

    public NodeMask(int nodes) {
        this(new long[(nodes + 63) >>> 6]);
    }

    private NodeMask(long[] words) {
        this.words = words;
    }

    public static NodeMask of(NodeSet set, int nodes) {
        return new NodeMask(nodes).add(set);
    }

    public NodeMask copy() {
        return new NodeMask(words.clone());
    }

    /** The steps that one pass over it takes. */
    public int width() {
        return words.length;
    }

    public boolean has(int node) {
        return (words[node >>> 6] & (1L << node)) != 0;
    }

    public void set(int node, boolean present) {
        words[node >>> 6] = (words[node >>> 6] & ~(1L << node)) | ((present ? 1L : 0L) << node);
    }

    public NodeMask clear() {
        Arrays.fill(words, 0);
        return this;
    }

    public NodeMask assign(NodeMask other) {
        System.arraycopy(other.words, 0, words, 0, words.length);
        return this;
    }

    public NodeMask retain(NodeMask other) {
        for (int w = 0; w < words.length; w++) {
            words[w] &= other.words[w];
        }
        return this;
    }

    /** As {@link #retain}, and returns how many are left. */
    public int retainAndCount(NodeMask other) {
        int count = 0;
        for (int w = 0; w < words.length; w++) {
            words[w] &= other.words[w];
            count += Long.bitCount(words[w]);
        }
        return count;
    }

    /** As {@link #retain}, and returns how many were lost.  */
    public int retainAndCountLost(NodeMask other) {
        int count = 0;
        for (int w = 0; w < words.length; w++) {
            long lost = words[w] & ~other.words[w];
            words[w] ^= lost;
            count += Long.bitCount(lost);
        }
        return count;
    }

    public NodeMask add(NodeMask other) {
        for (int w = 0; w < words.length; w++) {
            words[w] |= other.words[w];
        }
        return this;
    }

    public NodeMask add(NodeSet set) {
        for (int r = 0; r < set.rangeCount(); r++) {
            for (int w = set.from(r) >>> 6; w <= (set.to(r) - 1) >>> 6; w++) {
                words[w] |= bitsOf(set, r, w);
            }
        }
        return this;
    }

    public NodeMask remove(NodeMask other) {
        for (int w = 0; w < words.length; w++) {
            words[w] &= ~other.words[w];
        }
        return this;
    }

    public NodeMask remove(NodeSet set) {
        for (int r = 0; r < set.rangeCount(); r++) {
            for (int w = set.from(r) >>> 6; w <= (set.to(r) - 1) >>> 6; w++) {
                words[w] &= ~bitsOf(set, r, w);
            }
        }
        return this;
    }

    public int count() {
        int count = 0;
        for (long word : words) {
            count += Long.bitCount(word);
        }
        return count;
    }

    /** How many nodes of a set are in this one. */
    public int count(NodeSet set) {
        int count = 0;
        for (int r = set.rangeCount() - 1; r >= 0; r--) {
            int last = set.to(r) - 1;
            int w = set.from(r) >>> 6;
            long word = words[w] & (-1L << set.from(r));
            while (w < last >>> 6) {
                count += Long.bitCount(word);
                word = words[++w];
            }
            count += Long.bitCount(word & (-1L >>> ~last));
        }
        return count;
    }

    public boolean hasAll(NodeSet set) {
        return count(set) == set.size();
    }

    /** How many nodes are in both. */
    public int countShared(NodeMask other) {
        int count = 0;
        for (int w = 0; w < words.length; w++) {
            count += Long.bitCount(words[w] & other.words[w]);
        }
        return count;
    }

    public boolean hasAll(NodeMask other) {
        for (int w = 0; w < words.length; w++) {
            if ((other.words[w] & ~words[w]) != 0) {
                return false;
            }
        }
        return true;
    }

    public boolean intersects(NodeMask other) {
        for (int w = 0; w < words.length; w++) {
            if ((other.words[w] & words[w]) != 0) {
                return true;
            }
        }
        return false;
    }

    public boolean sameAs(NodeMask other) {
        return Arrays.equals(words, other.words);
    }

    /** Whether some node is in both of the given sets and not in this one. */
    public boolean lacksAny(NodeMask first, NodeMask second) {
        for (int w = 0; w < words.length; w++) {
            if ((first.words[w] & second.words[w] & ~words[w]) != 0) {
                return true;
            }
        }
        return false;
    }

    /** The first member at or after a node, or -1. */
    public int next(int from) {
        for (int w = from >>> 6; w < words.length; w++) {
            long word = w == from >>> 6 ? words[w] & (-1L << from) : words[w];
            if (word != 0) {
                return (w << 6) + Long.numberOfTrailingZeros(word);
            }
        }
        return -1;
    }

    /** The first index at or after a node that is not a member. */
    public int nextGap(int from) {
        for (int w = from >>> 6; w < words.length; w++) {
            long word = w == from >>> 6 ? ~words[w] & (-1L << from) : ~words[w];
            if (word != 0) {
                return (w << 6) + Long.numberOfTrailingZeros(word);
            }
        }
        return words.length << 6;
    }

    /** Puts its members in an array, and returns how many they are. */
    public int list(int[] into) {
        int count = 0;
        for (int w = 0; w < words.length; w++) {
            for (long word = words[w]; word != 0; word &= word - 1) {
                into[count++] = (w << 6) + Long.numberOfTrailingZeros(word);
            }
        }
        return count;
    }

    /** Whether so many of its nodes have a value that is at most a bound. */
    public boolean hasAtLeast(int wanted, long[] values, long bound) {
        int count = 0;
        for (int w = 0; w < words.length && count < wanted; w++) {
            for (long word = words[w]; word != 0; word &= word - 1) {
                count += values[(w << 6) + Long.numberOfTrailingZeros(word)] <= bound ? 1 : 0;
            }
        }
        return count >= wanted;
    }

    public NodeSet toSet() {
        NodeSet.Builder set = new NodeSet.Builder();
        int from = next(0);
        while (from >= 0) {
            int to = nextGap(from);
            set.add(from, to);
            from = next(to);
        }
        return set.build();
    }

    /** The part of one range of a set that falls in word {@code w}. */
    private static long bitsOf(NodeSet set, int range, int w) {
        int from = set.from(range);
        int to = set.to(range);
        return (w == from >>> 6 ? -1L << from : -1L) & (w == (to - 1) >>> 6 ? -1L >>> -to : -1L);
    }
}

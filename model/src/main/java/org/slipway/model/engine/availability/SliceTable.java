package org.slipway.model.engine.availability;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.engine.placement.NodeMask;

/** Slurm's table of time slices, each with the whole nodes not yet promised. Running jobs are not in it. */
final class SliceTable {
    /** Slice {@code k} lasts from edge {@code k} to edge {@code k + 1}. */
    private long[] edges = new long[8];

    private final List<NodeMask> free = new ArrayList<>();
    private int everCut;

    void reset(long begin, long end, NodeMask up) {
        edges[0] = begin;
        edges[1] = end;
        free.clear();
        free.add(up.copy());
        everCut = 1;
    }

    int size() {
        return free.size();
    }

    /** Slices that were joined again still count, as they do in the table size that sdiag prints. */
    int everCut() {
        return everCut;
    }

    long edge(int k) {
        return edges[k];
    }

    long end() {
        return edges[size()];
    }

    NodeMask free(int k) {
        return free.get(k);
    }

    /** The slice that holds a second, or {@link #size()} if that is beyond the table. */
    int sliceAt(long time) {
        int found = Arrays.binarySearch(edges, 0, size() + 1, time);
        return found >= 0 ? found : -found - 2;
    }

    /** One past the last slice that holds any second up to and including this one. */
    int through(long time) {
        return Math.min(sliceAt(time) + 1, size());
    }

    boolean clashes(NodeSet nodes, long begin, long end) {
        int stop = through(end - 1);
        for (int k = sliceAt(begin); k < stop; k++) {
            if (!free(k).hasAll(nodes)) {
                return true;
            }
        }
        return false;
    }

    void promise(NodeSet nodes, long begin, long end) {
        cut(begin);
        cut(end);
        int first = sliceAt(begin);
        int stop = through(end - 1);
        for (int k = first; k < stop; k++) {
            free(k).remove(nodes);
        }
        for (int k = Math.min(stop, size() - 1); k >= Math.max(first, 1); k--) {
            if (free(k).sameAs(free(k - 1))) {
                System.arraycopy(edges, k + 1, edges, k, size() - k);
                free.remove(k);
            }
        }
    }

    private void cut(long time) {
        int k = sliceAt(time);
        if (k < size() && edges[k] != time) {
            if (size() + 2 > edges.length) {
                edges = Arrays.copyOf(edges, 2 * edges.length);
            }
            System.arraycopy(edges, k + 1, edges, k + 2, size() - k);
            edges[k + 1] = time;
            free.add(k + 1, free(k).copy());
            everCut++;
        }
    }
}

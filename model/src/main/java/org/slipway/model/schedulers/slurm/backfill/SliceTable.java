package org.slipway.model.schedulers.slurm.backfill;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.sched.placement.Candidates;
import org.slipway.model.sched.placement.NodeMask;

/** Slurm's table of time slices, each with the whole nodes not yet promised. Running jobs are not in it. */
final class SliceTable {
    private static final byte UNKNOWN = 0;
    private static final byte GAINS = 1;
    private static final byte NO_GAIN = 2;

    private final List<Slice> slices = new ArrayList<>();
    /** When each slice begins, and then when the last one ends. */
    private long[] edges = new long[16];
    /** For each set of usable nodes, and each slice: whether the next slice has such a node that this one lacks. */
    private final Map<Integer, byte[]> gains = new HashMap<>();

    private int everCut;

    void reset(long begin, long until, NodeMask up) {
        slices.clear();
        slices.add(new Slice(up.copy()));
        edges[0] = begin;
        edges[1] = until;
        gains.clear();
        everCut = 1;
    }

    int size() {
        return slices.size();
    }

    /** Slices that were joined again still count, as they do in the table size that sdiag prints. */
    int everCut() {
        return everCut;
    }

    Slice slice(int k) {
        return slices.get(k);
    }

    long edge(int k) {
        return edges[Math.min(k, size())];
    }

    long end() {
        return edges[size()];
    }

    NodeMask free(int k) {
        return slices.get(k).free;
    }

    /** The slice that holds a second, or {@link #size()} if that is beyond the table. */
    int sliceAt(long time) {
        int low = 0;
        int high = size();
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (edge(middle) <= time) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    /** The same, for a time that is known to be in slice {@code k} or soon after it. */
    int sliceAt(long time, int k) {
        int found = k;
        while (found < size() && edge(found + 1) <= time) {
            found++;
        }
        return found;
    }

    /** Whether slice {@code k} exists and holds any second up to and including this one. */
    boolean reaches(int k, long time) {
        return k < size() && edges[k] <= time;
    }

    /**
     * The first slice from {@code k} on at which the search makes an attempt that is not known to fail. Attempts that
     * would end after {@code safeUntil} are not skipped.
     */
    int skipFailures(int k, SearchRequest request, long safeUntil) {
        Candidates candidates = request.demand().candidates();
        byte[] known = gains.computeIfAbsent(candidates.usableId(), id -> new byte[edges.length]);
        int at = k;
        while (at + 1 < size()) {
            long reach = request.end(edge(at));
            if (!slice(at).known(candidates).tooFew(request.demand().minNodes(), reach)) {
                break;
            }
            // While slices only lose nodes, the offer is what the last of them has, so the first gain is the retry.
            int last = at;
            while (!nextGains(last, candidates, known)) {
                if (last + 2 >= size() || edge(last) > reach) {
                    return at;
                }
                last++;
            }
            if (request.end(edge(last + 1)) > safeUntil) {
                break;
            }
            at = last + 1;
        }
        return at;
    }

    private boolean nextGains(int k, Candidates candidates, byte[] known) {
        if (known[k] == UNKNOWN) {
            known[k] = free(k).lacksAny(candidates.usable(), free(k + 1)) ? GAINS : NO_GAIN;
        }
        return known[k] == GAINS;
    }

    boolean clashes(NodeSet nodes, long from, long to) {
        for (int k = sliceAt(from); reaches(k, to - 1); k++) {
            if (!free(k).hasAll(nodes)) {
                return true;
            }
        }
        return false;
    }

    void promise(NodeSet nodes, long from, long to) {
        cut(from);
        cut(to);
        int first = sliceAt(from);
        int stop = first;
        for (; reaches(stop, to - 1); stop++) {
            free(stop).remove(nodes);
        }
        if (stop > first) {
            slice(first).begin(nodes);
        }
        for (byte[] known : gains.values()) {
            Arrays.fill(known, Math.max(0, first - 1), stop, UNKNOWN);
        }
        for (int k = Math.min(stop, size() - 1); k >= Math.max(first, 1); k--) {
            if (free(k).sameAs(free(k - 1))) {
                shift(k + 1, -1);
                slices.remove(k);
            }
        }
    }

    private void cut(long time) {
        int k = sliceAt(time);
        if (k < size() && edge(k) != time) {
            if (size() + 1 == edges.length) {
                edges = Arrays.copyOf(edges, 2 * edges.length);
                gains.clear();
            }
            shift(k + 1, 1);
            edges[k + 1] = time;
            slices.add(k + 1, slice(k).copy());
            everCut++;
        }
    }

    /** Moves the entries of the slices from {@code k} on by one place, and forgets the gains beside the seam. */
    private void shift(int k, int by) {
        System.arraycopy(edges, k, edges, k + by, size() + 1 - k);
        for (byte[] known : gains.values()) {
            System.arraycopy(known, k, known, k + by, size() - k);
            Arrays.fill(known, Math.max(0, k + by - 2), k + by, UNKNOWN);
        }
    }
}

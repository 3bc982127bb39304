package org.slipway.model.schedulers.slurm.backfill;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.sched.placement.Candidates;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.NodeMask;

/** Slurm's table of time slices, each with the whole nodes not yet promised. Running jobs are not in it. */
final class SliceTable {
    private Slice[] slices = new Slice[16];
    private int size;
    /** When each slice begins, and then when the last one ends. */
    private long[] edges = new long[16];
    /** Numbers the kinds of job that learn from each other's attempts. */
    private final Map<Kin, Integer> kin = new HashMap<>();

    private record Kin(int usableId, Selector.@Nullable IdleNodes idleNodes) {}

    private boolean anyIdleOnly;

    private int everCut;

    void reset(long begin, long until, NodeMask up) {
        Arrays.fill(slices, 0, size, null);
        slices[0] = new Slice(up.copy());
        size = 1;
        edges[0] = begin;
        edges[1] = until;
        kin.clear();
        anyIdleOnly = false;
        everCut = 1;
    }

    int size() {
        return size;
    }

    /** Slices that were joined again still count, as they do in the table size that sdiag prints. */
    int everCut() {
        return everCut;
    }

    Slice slice(int k) {
        return slices[k];
    }

    long edge(int k) {
        return edges[Math.min(k, size())];
    }

    long end() {
        return edges[size()];
    }

    NodeMask free(int k) {
        return slices[k].free;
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
    int skipFailures(int k, SearchRequest request, Lookout lookout, long safeUntil) {
        Candidates candidates = request.demand().candidates();
        int at = k;
        while (at + 1 < size && slices[at].tooFew(lookout, request.end(edges[at]))) {
            // While slices only lose nodes, the offer is what the last of them has, so the first gain is the retry.
            int last = at;
            while (!slices[last].gainsIn(slices[last + 1], candidates)) {
                if (last + 2 >= size || edges[last] > request.end(edges[at])) {
                    return at;
                }
                last++;
            }
            if (edges[last + 1] > slices[at].horizon(lookout) || request.end(edges[last + 1]) > safeUntil) {
                break;
            }
            at = last + 1;
        }
        return at;
    }

    Lookout lookout(Demand demand, Selector.@Nullable IdleNodes idleNodes) {
        int width = 1 + Lookout.powerAbove(Long.SIZE * free(0).width());
        int number = kin.computeIfAbsent(new Kin(demand.candidates().usableId(), idleNodes), first -> kin.size());
        anyIdleOnly |= idleNodes != null;
        return new Lookout(
                number * width, width, Math.min(width - 1, Lookout.powerAbove(demand.minNodes())) - 1, idleNodes);
    }

    /** For when a job has left its nodes, which are then idle sooner than was thought. */
    void forgetIdleNodes() {
        for (int k = 0; anyIdleOnly && k < size; k++) {
            slices[k].forgetAttempts();
        }
        anyIdleOnly = false;
    }

    boolean clashes(NodeSet nodes, long from, long to) {
        return clashesFrom(sliceAt(from), nodes, to);
    }

    boolean clashesFrom(int first, NodeSet nodes, long to) {
        for (int k = first; reaches(k, to - 1); k++) {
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
            slices[stop].forgetGains();
        }
        if (stop > first) {
            slice(first).begin(nodes);
        }
        slices[Math.max(0, first - 1)].forgetGains();
        for (int k = Math.min(stop, size() - 1); k >= Math.max(first, 1); k--) {
            if (free(k).sameAs(free(k - 1))) {
                shift(k + 1, -1);
                slices[k - 1].forgetGains();
            }
        }
    }

    private void cut(long time) {
        int k = sliceAt(time);
        if (k < size() && edge(k) != time) {
            if (size() + 1 == edges.length) {
                edges = Arrays.copyOf(edges, 2 * edges.length);
                slices = Arrays.copyOf(slices, edges.length);
            }
            shift(k + 1, 1);
            edges[k + 1] = time;
            slices[k + 1] = slices[k].copy();
            slices[k].forgetGains();
            everCut++;
        }
    }

    /** Moves the entries of the slices from {@code k} on by one place. */
    private void shift(int k, int by) {
        System.arraycopy(edges, k, edges, k + by, size + 1 - k);
        System.arraycopy(slices, k, slices, k + by, size - k);
        size += by;
    }
}

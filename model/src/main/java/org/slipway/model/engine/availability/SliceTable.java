package org.slipway.model.engine.availability;

import java.util.ArrayList;
import java.util.List;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.engine.placement.Candidates;
import org.slipway.model.engine.placement.NodeMask;

/** Slurm's table of time slices, each with the whole nodes not yet promised. Running jobs are not in it. */
final class SliceTable {
    private final List<Slice> slices = new ArrayList<>();
    private long end;
    private int everCut;

    void reset(long begin, long until, NodeMask up) {
        slices.clear();
        slices.add(new Slice(begin, up.copy()));
        end = until;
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
        return k < slices.size() ? slices.get(k).begin : end;
    }

    long end() {
        return end;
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
        return k < size() && slices.get(k).begin <= time;
    }

    /**
     * The first slice from {@code k} on that is not known to give a failed attempt followed by one at the next slice.
     * Attempts that would end after {@code safeUntil} are not skipped.
     */
    int skipFailures(int k, Ask ask, long safeUntil) {
        Candidates candidates = ask.demand().candidates();
        int at = k;
        while (at + 1 < size()) {
            Slice slice = slices.get(at);
            Slice.Known known = slice.known(candidates);
            long reach = ask.end(slice.begin);
            if (!known.tooFew(ask.demand().minNodes(), reach) || ask.end(edge(at + 1)) > safeUntil) {
                break;
            }
            if (known.nextGains == null) {
                known.nextGains = slice.free.lacksAny(candidates.usable(), free(at + 1));
            }
            if (!known.nextGains) {
                break;
            }
            at++;
        }
        return at;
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
            slice(stop).forgetNext();
        }
        slice(Math.max(0, first - 1)).forgetNext();
        for (int k = Math.min(stop, size() - 1); k >= Math.max(first, 1); k--) {
            if (free(k).sameAs(free(k - 1))) {
                slices.remove(k);
            }
        }
    }

    private void cut(long time) {
        int k = sliceAt(time);
        if (k < size() && edge(k) != time) {
            slices.add(k + 1, slice(k).from(time));
            slice(k).forgetNext();
            everCut++;
        }
    }
}

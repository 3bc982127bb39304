package org.slipway.model.schedulers.slurm.backfill;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.placement.Candidates;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.time.Times;

/**
 * One stretch of Slurm's table, with the whole nodes not yet promised in it. It also remembers what attempts from it
 * have found, which stays true because a pass only ever takes nodes away.
 */
final class Slice {
    /** What is known for jobs that can use one set of nodes. */
    static final class Known {
        /** For each power of two: an attempt from here that reaches this time is offered fewer nodes than that. */
        private final long[] shortFrom;

        private Known(long[] shortFrom) {
            this.shortFrom = shortFrom;
        }

        boolean tooFew(int nodes, long end) {
            return end >= shortFrom[log2(nodes)];
        }

        void note(int nodesLeft, long from) {
            for (int power = nodesLeft == 0 ? 0 : log2(nodesLeft) + 1;
                    power < shortFrom.length && from < shortFrom[power];
                    power++) {
                shortFrom[power] = from;
            }
        }

        private static int log2(int value) {
            return 31 - Integer.numberOfLeadingZeros(value);
        }
    }

    final NodeMask free;

    /** The nodes of the promises that begin here, which are all that it can lack beside the slice before it. */
    private final List<NodeSet> begun = new ArrayList<>();

    private int begunRanges;

    private @Nullable Known[] known;

    Slice(NodeMask free) {
        this.free = free;
        known = new Known[1];
    }

    void begin(NodeSet promised) {
        begun.add(promised);
        begunRanges += promised.rangeCount();
    }

    /** Narrows to this slice some nodes that are all free in the one before, and returns how many were lost. */
    int narrow(NodeMask nodes) {
        if (16 * begunRanges > nodes.width()) {
            return nodes.retainAndCountLost(free);
        }
        int lost = 0;
        for (NodeSet promised : begun) {
            lost += nodes.count(promised);
            nodes.remove(promised);
        }
        return lost;
    }

    /** For the later part, when this slice is cut in two. */
    Slice copy() {
        Slice rest = new Slice(free.copy());
        rest.known = new Known[known.length];
        for (int id = 0; id < known.length; id++) {
            Known own = known[id];
            rest.known[id] = own == null ? null : new Known(own.shortFrom.clone());
        }
        return rest;
    }

    Known known(Candidates candidates) {
        int id = candidates.usableId();
        if (id >= known.length) {
            known = Arrays.copyOf(known, id + 1);
        }
        Known found = known[id];
        if (found == null) {
            long[] unknown = new long[Integer.SIZE];
            Arrays.fill(unknown, Times.FOREVER);
            found = new Known(unknown);
            known[id] = found;
        }
        return found;
    }
}

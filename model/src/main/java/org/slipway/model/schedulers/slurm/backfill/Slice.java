package org.slipway.model.schedulers.slurm.backfill;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.placement.Candidates;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.time.Times;

/**
 * One stretch of Slurm's table, with the whole nodes not yet promised in it. It also remembers what attempts from it
 * have found, which stays true because a pass only ever takes nodes away.
 */
final class Slice {
    private static final long[] NOTHING = {};

    final NodeMask free;

    /** The nodes of the promises that begin here, which are all that it can lack beside the slice before it. */
    private final List<NodeSet> begun = new ArrayList<>(0);

    private int begunRanges;

    /** A stretch for each {@link Lookout}. */
    private long[] known = NOTHING;

    // A bit for each set of usable nodes: whether it has been asked if the next slice has more of them, and the answer.
    private long asked;
    private long gains;

    Slice(NodeMask free) {
        this.free = free;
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
        for (int i = 0; i < begun.size(); i++) {
            lost += nodes.count(begun.get(i));
            nodes.remove(begun.get(i));
        }
        return lost;
    }

    /** For the later part, when this slice is cut in two. */
    Slice copy() {
        Slice rest = new Slice(free.copy());
        rest.known = known.clone();
        return rest;
    }

    /** Whether the slice after it has a usable node that it lacks. */
    boolean gainsIn(Slice next, Candidates candidates) {
        long bit = candidates.usableId() < Long.SIZE ? 1L << candidates.usableId() : 0;
        if ((asked & bit) != 0) {
            return (gains & bit) != 0;
        }
        boolean gained = free.lacksAny(candidates.usable(), next.free);
        asked |= bit;
        gains = gained ? gains | bit : gains & ~bit;
        return gained;
    }

    /** For when it or the slice after it has changed. */
    void forgetGains() {
        asked = 0;
    }

    void forgetAttempts() {
        known = NOTHING;
    }

    /** Whether an attempt from here until an end is known to find too few nodes, provided that it gives up in time. */
    boolean tooFew(Lookout lookout, long end) {
        int at = lookout.place() + 1 + lookout.power();
        return at < known.length && end >= known[at];
    }

    /** The time by which that attempt has to give up. */
    long horizon(Lookout lookout) {
        return known[lookout.place()];
    }

    /** Prepares for notes on an attempt that gives up at a time. */
    void beginNotes(Lookout lookout, long horizon) {
        int end = lookout.place() + lookout.width();
        if (end > known.length) {
            int length = known.length;
            known = Arrays.copyOf(known, end);
            Arrays.fill(known, length, end, Times.FOREVER);
        }
        if (known[lookout.place()] != horizon) {
            known[lookout.place()] = horizon;
            Arrays.fill(known, lookout.place() + 1, end, Times.FOREVER);
        }
    }

    /** Notes that an attempt that reaches a time has only so many nodes left. */
    void note(Lookout lookout, int nodesLeft, long from) {
        int end = lookout.place() + lookout.width();
        for (int at = lookout.place() + 1 + Lookout.powerAbove(nodesLeft); at < end && from < known[at]; at++) {
            known[at] = from;
        }
    }
}

package org.slipway.model.schedulers.slurm.backfill;

import org.slipway.model.sched.availability.Occupancy;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.time.Times;

/**
 * The order in which nodes come to have useful room for one kind of need, as running jobs reach their limits. Jobs that
 * start later only delay that, so a node's place holds as a bound until one of its jobs ends.
 */
final class Readiness {
    private final Demand demand;
    private final RunningJobs running;
    private final Occupancy present;
    /** Scratch, which others may share. */
    private final Occupancy sweep;

    private final int[] nodes;
    private final long[] times;
    private final NodeMask ready;
    /** The nodes whose place is still to be found. */
    private final NodeMask unplaced;

    /** The nodes that have useful room when they are empty. No others need a place. */
    private final NodeMask possible;

    private long asOf = -1;
    private int unplacedCount;
    private int size;
    private int shown;

    Readiness(Demand demand, RunningJobs running, Occupancy present, Occupancy sweep, Occupancy empty, int count) {
        this.demand = demand;
        this.running = running;
        this.present = present;
        this.sweep = sweep;
        nodes = new int[count];
        times = new long[count];
        ready = new NodeMask(count);
        unplaced = new NodeMask(count);
        possible = new NodeMask(count);
        for (int node = 0; node < count; node++) {
            possible.set(node, empty.mostRoom(demand, node) >= demand.leastUseful());
        }
    }

    boolean serves(Demand other) {
        return demand.allocator().equals(other.allocator()) && demand.leastUseful() == other.leastUseful();
    }

    /** Places again the nodes that a job has left, and merges them with the others. */
    private void refresh() {
        unplaced.clear();
        for (int node = 0; node < nodes.length; node++) {
            if (running.leftSince(asOf, node)) {
                unplaced.set(node, true);
            }
        }
        asOf = running.changes();
        unplacedCount = unplaced.retainAndCount(possible);
        if (unplacedCount == 0) {
            return;
        }
        int kept = nodes.length;
        for (int i = size - 1; i >= 0; i--) {
            if (!unplaced.has(nodes[i])) {
                nodes[--kept] = nodes[i];
                times[kept] = times[i];
            }
        }
        size = 0;
        shown = 0;
        ready.clear();
        // What is not waited for can lapse at any time.
        int awaited = running.awaited();
        sweep.assign(present);
        for (int i = awaited; i < running.size(); i++) {
            running.apply(i, sweep, 1);
        }
        for (int node = unplaced.next(0); node >= 0; node = unplaced.next(node + 1)) {
            look(node, Times.NONE);
        }
        for (int i = 0; i < awaited && unplacedCount > 0; i++) {
            if (running.isOnAny(i, unplaced)) {
                long end = running.end(i);
                running.apply(i, sweep, 1);
                kept = keep(kept, end);
                if (running.onlyNode(i) >= 0) {
                    look(running.onlyNode(i), end);
                } else {
                    running.nodes(i).forEach(node -> look(node, end));
                }
            }
        }
        keep(kept, Times.FOREVER);
    }

    /** Takes back, up to a time, the places that were set aside at the far end of the arrays. Returns where the rest begin. */
    private int keep(int from, long until) {
        int at = from;
        for (; at < nodes.length && times[at] <= until; at++) {
            nodes[size] = nodes[at];
            times[size++] = times[at];
        }
        return at;
    }

    private void look(int node, long end) {
        if (unplaced.has(node) && sweep.mostRoom(demand, node) >= demand.leastUseful()) {
            unplaced.set(node, false);
            unplacedCount--;
            nodes[size] = node;
            times[size++] = end;
        }
    }

    /** The only nodes that can have useful room by a time. The mask is reused by the next call. */
    NodeMask by(long time) {
        if (running.anyLeftSince(asOf)) {
            refresh();
        }
        while (shown < size && times[shown] <= time) {
            ready.set(nodes[shown++], true);
        }
        while (shown > 0 && times[shown - 1] > time) {
            ready.set(nodes[--shown], false);
        }
        return ready;
    }
}

package org.slipway.model.schedulers.slurm.backfill;

import java.util.Arrays;
import org.slipway.model.resource.Allocator;
import org.slipway.model.sched.availability.Occupancy;
import org.slipway.model.sched.availability.SearchContext;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.time.Times;

/** When each node comes to have some least room for one kind of need, as running jobs reach their limits. */
final class Readiness implements Selector.IdleNodes {
    private static final int SPANS = 32;

    /** The spans are laid afresh when the clock has gone through so many. */
    private static final int STALE_SPANS = 8;

    private final Allocator allocator;
    private final int least;
    private final Departures departures;

    /** A span lasts two to this power seconds. */
    private final int spanBits;

    private final int[] emptyRooms;
    private final long[] times;

    /** For each span of time, the nodes that are ready by its end. The last has all that ever are. */
    private final NodeMask[] ready = new NodeMask[SPANS];

    /** The nodes that are not ready until they are empty. */
    private final NodeMask allOrNothing;

    private final NodeMask scratch;
    private long origin;
    private long asOf;

    /** Its spans cover the backfill {@code window}, and {@code empty} is a machine with no job. */
    Readiness(Demand demand, int least, Departures departures, Occupancy empty, SearchContext context, long now) {
        int nodes = context.hardware().nodes();
        allocator = demand.allocator();
        this.least = least;
        this.departures = departures;
        spanBits =
                Long.SIZE - Long.numberOfLeadingZeros(Math.min(context.window(), Times.YEAR) / (SPANS - STALE_SPANS));
        emptyRooms = new int[nodes];
        times = new long[nodes];
        allOrNothing = new NodeMask(nodes);
        scratch = new NodeMask(nodes);
        Arrays.setAll(ready, span -> new NodeMask(nodes));
        Arrays.setAll(emptyRooms, node -> empty.mostRoom(demand, node));
        placeAll(now);
    }

    private void placeAll(long now) {
        origin = now;
        Arrays.stream(ready).forEach(NodeMask::clear);
        for (int node = 0; node < times.length; node++) {
            if (emptyRooms[node] >= least) {
                ready[span(renew(node))].set(node, true);
            }
        }
        for (int span = 1; span < SPANS; span++) {
            ready[span].add(ready[span - 1]);
        }
        asOf = departures.changes();
    }

    /** Takes in the starts and ends since the last call. */
    void upTo(long now) {
        if (asOf == departures.changes()) {
            return;
        }
        if (span(now) > STALE_SPANS || !departures.changedSince(asOf, scratch.clear())) {
            placeAll(now);
            return;
        }
        scratch.retain(ready[SPANS - 1]);
        for (int node = scratch.next(0); node >= 0; node = scratch.next(node + 1)) {
            int was = span(times[node]);
            int is = span(renew(node));
            for (int span = Math.min(was, is); span < Math.max(was, is); span++) {
                ready[span].set(node, is < was);
            }
        }
        asOf = departures.changes();
    }

    private long renew(int node) {
        times[node] = departures.firstWith(allocator, node, least);
        allOrNothing.set(node, times[node] == departures.emptyFrom(node));
        return times[node];
    }

    private int span(long time) {
        return time <= origin ? 0 : (int) Math.min(SPANS - 1, (time - origin) >> spanBits);
    }

    /** The nodes that are ready by a time, and some that are soon after.  */
    @Override
    public NodeMask by(long time) {
        return ready[span(time)];
    }

    /** Whether so many of some nodes are ready by a time. */
    boolean enoughBy(long time, NodeMask nodes, int wanted) {
        int span = span(time);
        int count = nodes.countShared(ready[span]);
        if (count < wanted) {
            return false;
        }
        scratch.assign(nodes).retain(ready[span]);
        int sure = span == 0 ? 0 : count - scratch.remove(ready[span - 1]).count();
        return scratch.hasAtLeast(wanted - sure, times, time);
    }

    /** Whether each node that is in both sets is empty as soon as it is ready. */
    boolean onlyWhenEmpty(NodeMask offered, NodeMask capable) {
        return !allOrNothing.lacksAny(offered, capable);
    }

    /** The last time at which a node that {@link #by} gives for a time can become ready. */
    long reach(long time) {
        int span = span(time);
        return span == SPANS - 1 ? Times.FOREVER : origin + ((span + 1L) << spanBits) - 1;
    }

    /** A node's room at a moment that is not after a time. */
    int room(int node, Departures.Moment then, long time) {
        return times[node] > time ? 0 : then.room(allocator, node, emptyRooms[node]);
    }
}

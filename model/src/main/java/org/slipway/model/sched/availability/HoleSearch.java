package org.slipway.model.sched.availability;

import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.NodeLoad;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.sched.placement.Offer;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;

/**
 * Finds a job's earliest start on the timelines. It sweeps forward in time, looking at a node again only when its room
 * can have grown. The rooms that it has noted are thus upper bounds, and are checked only once they add up to enough.
 */
final class HoleSearch {
    private record Wake(long time, int node) implements Comparable<Wake> {
        @Override
        public int compareTo(Wake other) {
            return time != other.time ? Long.compare(time, other.time) : Integer.compare(node, other.node);
        }
    }

    private final SearchContext context;
    private final Timelines timelines;
    private final NodeMask nodes;
    private final NodeMask offered;
    private final int[] rooms;
    /** When each node is to be looked at next; wakes at other times are out of date. */
    private final long[] due;

    private final PriorityQueue<Wake> wakes = new PriorityQueue<>();
    private int count;
    private long cores;
    private long firstEnough;

    HoleSearch(SearchContext context, Timelines timelines) {
        int size = context.hardware().nodes();
        this.context = context;
        this.timelines = timelines;
        nodes = new NodeMask(size);
        offered = new NodeMask(size);
        rooms = new int[size];
        due = new long[size];
    }

    /** The earliest booking up to {@code latest}, on nodes {@code among} some that are capable. */
    @Nullable
    Booking earliest(SearchRequest request, NodeMask among, long now, long latest) {
        Booking best = null;
        firstEnough = latest;
        for (NodeMask choice : request.demand().candidates().choices()) {
            nodes.assign(choice).retain(among);
            Booking found = sweep(request, now, best == null ? Math.min(latest, request.closes()) : best.start() - 1);
            best = found == null ? best : found;
        }
        return best;
    }

    /** When the last search first had nodes and room enough, whether or not they could be placed; or else its latest start. */
    long firstEnough() {
        return firstEnough;
    }

    private @Nullable Booking sweep(SearchRequest request, long now, long latest) {
        Demand demand = request.demand();
        long bound = begin(request, request.opens(now), latest);
        while (!wakes.isEmpty()) {
            long time = wakes.element().time();
            while (!wakes.isEmpty() && wakes.element().time() == time) {
                int node = wakes.remove().node();
                if (due[node] == time) {
                    look(request, node, time, bound);
                }
            }
            if (demand.coveredBy(count, cores) && confirmed(request, time, bound)) {
                firstEnough = Math.min(firstEnough, time);
                Offer offer = new Offer(
                        offered, node -> rooms[node], 0, NodeLoad.UNKNOWN, timelines.interiors(request, time));
                Allocation picked = context.allocate(demand, offer, now);
                if (picked != null) {
                    return Booking.of(request, time, picked);
                }
            }
        }
        return null;
    }

    /** Schedules every node's first room, and returns the latest start that is still worth looking at. */
    private long begin(SearchRequest request, long from, long latest) {
        boolean anyOneNodeDoes = request.demand().maxNodes() == 1
                && request.demand().required().isEmpty()
                && request.demand().candidates().counted().isEmpty();
        long bound = latest;
        wakes.clear();
        offered.clear();
        count = 0;
        cores = 0;
        for (int node = nodes.next(0); node >= 0; node = nodes.next(node + 1)) {
            rooms[node] = 0;
            schedule(node, timelines.firstRoom(request, node, from, bound), bound);
            bound = anyOneNodeDoes ? Math.min(bound, due[node]) : bound;
        }
        return bound;
    }

    private boolean confirmed(SearchRequest request, long time, long latest) {
        for (int node = offered.next(0); node >= 0; node = offered.next(node + 1)) {
            look(request, node, time, latest);
        }
        return request.demand().coveredBy(count, cores);
    }

    private void look(SearchRequest request, int node, long time, long latest) {
        long first = timelines.firstRoom(request, node, time, latest);
        int room = first == time ? timelines.room(request, node, time) : 0;
        count += Integer.signum(room) - Integer.signum(rooms[node]);
        cores += room - rooms[node];
        rooms[node] = room;
        offered.set(node, room > 0);
        boolean canGrow =
                room < request.demand().capped(request.demand().candidates().largestRoom());
        long next = room == 0 ? first : canGrow ? timelines.nextChange(node, time) : Times.FOREVER;
        if (next != due[node]) {
            schedule(node, next, latest);
        }
    }

    private void schedule(int node, long time, long latest) {
        due[node] = time;
        if (time <= latest) {
            wakes.add(new Wake(time, node));
        }
    }
}

package org.slipway.model.sched.availability;

import java.util.Arrays;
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
 * Most searches end at the first time at which enough nodes could have room, so it leaps there.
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

    private final long[] sortedDue;
    private final PriorityQueue<Wake> wakes = new PriorityQueue<>();
    private int count;
    private long cores;
    private long firstEnough;
    /** The latest start that is still worth looking at. */
    private long latest;

    private boolean anyOneNodeDoes;

    HoleSearch(SearchContext context, Timelines timelines) {
        int size = context.hardware().nodes();
        this.context = context;
        this.timelines = timelines;
        nodes = new NodeMask(size);
        offered = new NodeMask(size);
        rooms = new int[size];
        due = new long[size];
        sortedDue = new long[size];
    }

    /** The earliest booking up to a time, on nodes {@code among} some that are capable. */
    @Nullable
    Booking earliest(SearchRequest request, NodeMask among, long now, long until) {
        Booking best = null;
        firstEnough = until;
        for (NodeMask choice : request.demand().candidates().choices()) {
            nodes.assign(choice).retain(among);
            latest = best == null ? Math.min(until, request.closes()) : best.start() - 1;
            Booking found = sweep(request, now);
            best = found == null ? best : found;
        }
        return best;
    }

    /** When the last search first had nodes and room enough, whether or not they could be placed; or else its latest start. */
    long firstEnough() {
        return firstEnough;
    }

    private @Nullable Booking sweep(SearchRequest request, long now) {
        long first = begin(request, request.opens(now));
        if (first > latest) {
            return null;
        }
        lookAtDue(request, first);
        Booking found = request.demand().coveredBy(count, cores) ? attempt(request, first, now) : null;
        return found != null ? found : goOn(request, now);
    }

    private void lookAtDue(SearchRequest request, long time) {
        for (int node = nodes.next(0); node >= 0; node = nodes.next(node + 1)) {
            if (due[node] <= time) {
                look(request, node, time);
            }
        }
    }

    /** From the leap on, it goes by each node's next time. */
    private @Nullable Booking goOn(SearchRequest request, long now) {
        wakes.clear();
        for (int node = nodes.next(0); node >= 0; node = nodes.next(node + 1)) {
            schedule(node);
        }
        Booking found = null;
        while (found == null && !wakes.isEmpty()) {
            long time = wakes.element().time();
            while (!wakes.isEmpty() && wakes.element().time() == time) {
                int node = wakes.remove().node();
                if (due[node] == time && look(request, node, time)) {
                    schedule(node);
                }
            }
            found = request.demand().coveredBy(count, cores) && confirmed(request, time)
                    ? attempt(request, time, now)
                    : null;
        }
        return found;
    }

    private @Nullable Booking attempt(SearchRequest request, long time, long now) {
        firstEnough = Math.min(firstEnough, time);
        Offer offer = new Offer(offered, node -> rooms[node], 0, NodeLoad.UNKNOWN, timelines.interiors(request, time));
        Allocation picked = context.allocate(request.demand(), offer, now);
        return picked == null ? null : Booking.of(request, time, picked);
    }

    /** Notes before when each node has no room, and returns before when too few have any. */
    private long begin(SearchRequest request, long from) {
        Demand demand = request.demand();
        anyOneNodeDoes = demand.maxNodes() == 1
                && demand.required().isEmpty()
                && demand.candidates().counted().isEmpty();
        long bound = latest;
        int inTime = 0;
        offered.clear();
        count = 0;
        cores = 0;
        for (int node = nodes.next(0); node >= 0; node = nodes.next(node + 1)) {
            rooms[node] = 0;
            due[node] = timelines.firstCores(request, node, from, bound);
            if (due[node] <= bound) {
                sortedDue[inTime++] = due[node];
                bound = demand.minNodes() == 1 ? due[node] : bound;
            }
        }
        if (inTime < demand.minNodes()) {
            return Times.FOREVER;
        }
        if (demand.minNodes() == 1) {
            return bound;
        }
        Arrays.sort(sortedDue, 0, inTime);
        return sortedDue[demand.minNodes() - 1];
    }

    private boolean confirmed(SearchRequest request, long time) {
        for (int node = offered.next(0); node >= 0; node = offered.next(node + 1)) {
            if (look(request, node, time)) {
                schedule(node);
            }
        }
        return request.demand().coveredBy(count, cores);
    }

    /** Notes a node's room at a time, and returns whether it is now due at another time than before. */
    private boolean look(SearchRequest request, int node, long time) {
        long first = timelines.firstRoom(request, node, time, latest);
        latest = anyOneNodeDoes ? Math.min(latest, first) : latest;
        int room = first == time ? timelines.room(request, node, time) : 0;
        count += Integer.signum(room) - Integer.signum(rooms[node]);
        cores += room - rooms[node];
        rooms[node] = room;
        offered.set(node, room > 0);
        boolean canGrow =
                room < request.demand().capped(request.demand().candidates().largestRoom());
        long next = room == 0 ? first : canGrow ? timelines.nextChange(node, time) : Times.FOREVER;
        boolean moved = next != due[node];
        due[node] = next;
        return moved;
    }

    private void schedule(int node) {
        if (due[node] <= latest) {
            wakes.add(new Wake(due[node], node));
        }
    }
}

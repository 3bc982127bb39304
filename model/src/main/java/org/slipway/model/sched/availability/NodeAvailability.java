package org.slipway.model.sched.availability;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slipway.model.resource.Resources;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.Interiors;
import org.slipway.model.sched.placement.NodeLoad;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.sched.placement.Offer;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Allocation;

/** What the availabilities that know each node have in common: the running jobs, and the test for a start now. */
public abstract class NodeAvailability implements Availability, NodeLoad {
    protected final SearchContext context;
    protected final Hardware hardware;
    protected final Occupancy occupancy;
    protected final Tenants tenants;
    final Failures failures = new Failures();
    protected long now;
    /** Those that the scheduler has in view. */
    protected List<AdvanceReservation> reservations;

    private final boolean reservationsFixed;
    private final NodeMask closed;
    private final NodeMask reachable;
    private final NodeMask offered;
    private final int[] rooms;
    private final NodeMask idleBeforeLook;
    private int lookingPast;

    protected NodeAvailability(SearchContext context, long now) {
        this.context = context;
        this.hardware = context.hardware();
        this.now = now;
        reservations = context.reservationsAt(now);
        reservationsFixed = context.reservations().stream().allMatch(AdvanceReservation::fixed);
        occupancy = new Occupancy(hardware, true);
        tenants = new Tenants(context.keepsApart());

        closed = new NodeMask(hardware.nodes());
        reachable = new NodeMask(hardware.nodes());
        offered = new NodeMask(hardware.nodes());
        idleBeforeLook = new NodeMask(hardware.nodes());
        rooms = new int[hardware.nodes()];
    }

    /** Removes the nodes that a job starting now cannot have at all, because of promises or advance reservations. */
    protected abstract void narrowForNow(SearchRequest request, NodeMask nodes);

    /** The room that a job starting now would have on a node for its whole limit. */
    protected abstract int roomNow(SearchRequest request, int node);

    /** What such a job would find free inside the nodes. */
    protected abstract Interiors interiorsNow(SearchRequest request);

    @Override
    public void advance(long time) {
        now = time;
        if (!reservationsFixed) {
            reservations = context.reservationsAt(now);
        }
        failures.forget();
    }

    @Override
    public boolean mightStart(SearchRequest request) {
        SearchRequest preference = request.preference();
        if (preference != null && mightStart(preference)) {
            return true;
        }
        if (failures.cover(request) || request.opens(now) > now || request.closes() < now) {
            return false;
        }
        if (reach(request, true)) {
            return true;
        }
        failures.add(request);
        return false;
    }

    /** Fills {@code reachable} and {@code rooms}, and says whether they add up to enough. */
    private boolean reach(SearchRequest request, boolean stopAtEnough) {
        Demand demand = request.demand();
        reachable
                .assign(demand.candidates().capable())
                .retain(occupancy.openTo(demand))
                .remove(closed);
        if (reachable.count() < demand.minNodes()) {
            return false;
        }
        narrowForNow(request, reachable);
        if (!stopAtEnough) {
            // Failures are remembered by demand, which jobs of different users share.
            reachable.remove(tenants.barring(request.tenancy(), reachable)).remove(context.rebooting(now));
        }
        int useful = 0;
        long cores = 0;
        for (int node = reachable.next(0); node >= 0; node = reachable.next(node + 1)) {
            rooms[node] = roomNow(request, node);
            reachable.set(node, rooms[node] > 0);
            if (rooms[node] >= demand.leastUseful()) {
                useful++;
                cores += rooms[node];
                if (stopAtEnough && demand.coveredBy(useful, cores)) {
                    break;
                }
            }
        }
        return demand.coveredBy(useful, cores);
    }

    @Override
    public @Nullable Booking startNow(SearchRequest request) {
        Booking preferred = startAsPreferred(request);
        if (preferred != null || !mightStart(request) || !reach(request, false)) {
            return preferred;
        }
        for (NodeMask choice : request.demand().candidates().choices()) {
            Offer offer = new Offer(
                    offered.assign(reachable).retain(choice), node -> rooms[node], 0, this, interiorsNow(request));
            Allocation allocation = context.allocate(request.demand(), offer, now);
            if (allocation != null) {
                return Booking.of(request, now, allocation);
            }
        }
        return null;
    }

    protected @Nullable Booking startAsPreferred(SearchRequest request) {
        SearchRequest preference = request.preference();
        return preference == null ? null : startNow(preference);
    }

    @Override
    public Resources free(int node) {
        return occupancy.free(node);
    }

    @Override
    public int jobs(int node) {
        return occupancy.jobs(node);
    }

    @Override
    public long nextBooking(int node) {
        long next = Times.FOREVER;
        for (AdvanceReservation reservation : reservations) {
            next = reservation.start() > now
                            && reservation.start() < next
                            && reservation.nodes().contains(node)
                    ? reservation.start()
                    : next;
        }
        return next;
    }

    protected void removeReserved(SearchRequest request, long from, long to, NodeMask nodes) {
        for (AdvanceReservation reservation : reservations) {
            if (request.barredBy(reservation, from, to)) {
                nodes.remove(reservation.nodes());
            }
        }
    }

    @Override
    public void close(SearchRequest request) {
        closed.add(context.partitionOf(request).nodes());
    }

    @Override
    public void dropPromises() {
        closed.clear();
        failures.forget();
    }

    @Override
    public void occupy(Booking booking) {
        occupancy.change(booking, -1);
        if (lookingPast == 0) {
            tenants.add(booking);
        }
    }

    @Override
    public void release(Booking booking) {
        occupancy.change(booking, 1);
        if (lookingPast == 0) {
            tenants.remove(booking);
        }
        failures.forget();
    }

    @Override
    public void lookPast(boolean on) {
        if (lookingPast == 0) {
            idleBeforeLook.assign(occupancy.idle());
        }
        lookingPast += on ? 1 : -1;
    }

    /** The nodes without a job, be it one that is being looked past. */
    protected NodeMask idle() {
        return looksPast() ? idleBeforeLook : occupancy.idle();
    }

    protected boolean looksPast() {
        return lookingPast > 0;
    }
}

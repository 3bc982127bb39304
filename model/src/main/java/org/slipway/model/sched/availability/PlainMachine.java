package org.slipway.model.sched.availability;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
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

/**
 * What the slow twins of the availabilities share. They keep lists of bookings and nothing else, and work out every
 * answer from those afresh, so that they can be checked by eye and can check the fast ones.
 */
public abstract class PlainMachine implements Availability, NodeLoad {
    protected final SearchContext context;
    protected final Hardware hardware;

    /** In order of start. */
    protected final List<Booking> running = new ArrayList<>();

    /** The same with those that are being looked past. */
    private final List<Booking> present = new ArrayList<>();

    private int lookingPast;
    protected NodeSet closed = NodeSet.EMPTY;
    protected long now;

    protected PlainMachine(SearchContext context, long now) {
        this.context = context;
        this.now = now;
        hardware = context.hardware();
    }

    protected List<AdvanceReservation> reservations() {
        return context.reservationsAt(now);
    }

    /** The nodes that reservations keep a job off during {@code [from, to)}. */
    protected NodeSet reserved(SearchRequest request, long from, long to) {
        return reservations().stream()
                .filter(reservation -> request.barredBy(reservation, from, to))
                .map(AdvanceReservation::nodes)
                .reduce(NodeSet.EMPTY, NodeSet::union);
    }

    protected Occupancy beside(List<Booking> bookings, boolean strict) {
        Occupancy occupancy = new Occupancy(hardware, strict);
        bookings.forEach(booking -> occupancy.change(booking, -1));
        return occupancy;
    }

    protected NodeMask idle() {
        return beside(present, true).idle();
    }

    protected Tenants tenants() {
        Tenants tenants = new Tenants(context.keepsApart());
        present.forEach(tenants::add);
        return tenants;
    }

    /** Each node's room for a job. */
    protected int[] rooms(Demand demand, IntUnaryOperator room) {
        int[] rooms = new int[hardware.nodes()];
        Arrays.setAll(rooms, node -> demand.candidates().capable().has(node) ? room.applyAsInt(node) : 0);
        return rooms;
    }

    /** What the placement picks of the nodes that have room, among some. */
    protected @Nullable Allocation place(
            Demand demand, NodeMask among, int[] rooms, NodeLoad load, Interiors interiors) {
        return context.allocate(demand, offer(among, rooms, load, interiors), now);
    }

    protected Offer offer(NodeMask among, int[] rooms, NodeLoad load, Interiors interiors) {
        NodeMask offered = among.copy();
        IntStream.range(0, rooms.length).filter(node -> rooms[node] == 0).forEach(node -> offered.set(node, false));
        return new Offer(offered, node -> rooms[node], 0, load, interiors);
    }

    protected @Nullable Booking startAsPreferred(SearchRequest request) {
        SearchRequest preference = request.preference();
        return preference == null ? null : startNow(preference);
    }

    /** A booking on the first choice of the job's constraint that has room. */
    protected @Nullable Booking book(
            SearchRequest request, long start, int[] rooms, NodeLoad load, Interiors interiors) {
        for (NodeMask choice : request.demand().candidates().choices()) {
            Allocation allocation = place(request.demand(), choice, rooms, load, interiors);
            if (allocation != null) {
                return Booking.of(request, start, allocation);
            }
        }
        return null;
    }

    @Override
    public void advance(long time) {
        now = time;
    }

    @Override
    public void close(SearchRequest request) {
        closed = closed.union(context.partitionOf(request).nodes());
    }

    @Override
    public void occupy(Booking booking) {
        running.add(booking);
        if (lookingPast == 0) {
            present.add(booking);
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Equal array tasks are still different jobs, each with its place.
    public void release(Booking booking) {
        running.removeIf(other -> other == booking);
        present.removeIf(other -> other == booking && lookingPast == 0);
    }

    @Override
    public void lookPast(boolean on) {
        lookingPast += on ? 1 : -1;
    }

    @Override
    public Resources free(int node) {
        return beside(running, true).free(node);
    }

    @Override
    public int jobs(int node) {
        return (int) running.stream()
                .filter(booking -> booking.allocation().nodes().contains(node))
                .count();
    }

    @Override
    public long nextBooking(int node) {
        return reservations().stream()
                .filter(one -> one.start() > now && one.nodes().contains(node))
                .mapToLong(AdvanceReservation::start)
                .min()
                .orElse(Times.FOREVER);
    }

    protected boolean looksPast() {
        return lookingPast > 0;
    }
}

package org.slipway.model.sched.availability;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.resource.NodeLayout;
import org.slipway.model.resource.NodeSpace;
import org.slipway.model.resource.ResourceIndex;
import org.slipway.model.resource.Resources;
import org.slipway.model.resource.Seats;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.Interiors;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;

/** What is free on each node at one instant, given the jobs that run then. */
public final class Occupancy implements Interiors {
    private final Hardware hardware;
    private final ResourceIndex index;
    private final int width;
    private final int[] allCores;

    /** A vector for each node. */
    private final long[] free;

    /** The vector of the share in hand. */
    private final long[] each;

    private final int[] jobs;
    private final NodeMask idle;
    private final NodeMask open;
    private final boolean strict;
    private final boolean anySeated;
    private final boolean anyOversubscribed;

    /** Of the nodes where seats matter: the jobs on each, and what they leave once that is asked. */
    private final Map<Integer, List<Booking>> holders = new HashMap<>();

    private final Map<Integer, Seating> seatings = new HashMap<>();
    private final Map<Integer, Integer> lent = new HashMap<>();

    private record Seating(NodeSpace space, Map<Booking, Seats> seats) {}

    /** Unless it is {@code strict}, a GPU can be given out whole and in parts at once. */
    public Occupancy(Hardware hardware, boolean strict) {
        this.strict = strict;
        anySeated = hardware.seated().count() > 0;
        anyOversubscribed = hardware.oversubscribed().count() > 0;
        this.hardware = hardware;
        index = hardware.cluster().resources();
        width = index.width();
        free = new long[hardware.nodes() * width];
        each = new long[width];
        jobs = new int[hardware.nodes()];
        allCores = new int[hardware.nodes()];
        for (int node = 0; node < hardware.nodes(); node++) {
            index.add(hardware.size(node), 1, free, node * width);
            allCores[node] = hardware.size(node).cores();
        }
        idle = hardware.mask(hardware.cluster().all());
        open = idle.copy();
    }

    public void assign(Occupancy other) {
        System.arraycopy(other.free, 0, free, 0, free.length);
        idle.assign(other.idle);
        open.assign(other.open);
        holders.clear();
        seatings.clear();
        lent.clear();
        lent.putAll(other.lent);
        other.holders.forEach((node, jobs) -> holders.put(node, new ArrayList<>(jobs)));
    }

    /** Gives a booking back ({@code sign} 1), or takes it (-1). */
    public void change(Booking booking, int sign) {
        change(booking.allocation(), sign);
        changeSeats(booking, sign);
    }

    /** Whether {@link #changeSeats} has anything to do for the bookings that it holds. */
    public boolean hasSeats() {
        return anySeated || !lent.isEmpty();
    }

    /** The same for its seats alone. */
    public void changeSeats(Booking booking, int sign) {
        Allocation lends = booking.tenancy().lends();
        if (!lends.nodes().isEmpty()) {
            lends.nodes()
                    .forEach(node -> lent.merge(node, -sign * lends.on(node).cores(), Integer::sum));
            lent.values().removeIf(cores -> cores == 0);
        }
        if (anySeated) {
            booking.allocation().nodes().stream().filter(hardware.seated()::has).forEach(node -> {
                List<Booking> jobs = holders.computeIfAbsent(node, none -> new ArrayList<>());
                if (sign < 0) {
                    jobs.add(booking);
                } else {
                    jobs.remove(booking);
                }
                seatings.remove(node);
            });
        }
    }

    /** The same for its amounts alone. */
    public void change(Allocation allocation, int sign) {
        for (Allocation.Share share : allocation.shares()) {
            NodeSet nodes = share.nodes();
            Arrays.fill(each, 0);
            index.add(share.each(), 1, each, 0);
            for (int r = 0; r < nodes.rangeCount(); r++) {
                for (int node = nodes.from(r); node < nodes.to(r); node++) {
                    jobs[node] -= sign;
                    change(node, each, 0, sign);
                }
            }
        }
    }

    /** The same on one node, for the vector that begins at a cell. */
    public void change(int node, long[] cells, int at, int sign) {
        int own = node * width;
        // The standard kinds are spelled out, since a loop of three costs more than its work.
        long cores = free[own] += sign * cells[at];
        free[own + 1] += sign * cells[at + 1];
        free[own + 2] += sign * cells[at + 2];
        for (int kind = 3; kind < width; kind++) {
            free[own + kind] += sign * cells[at + kind];
        }
        idle.set(node, cores == allCores[node]);
        open.set(node, cores > 0);
    }

    /** The only nodes on which a demand can have room. */
    public NodeMask openTo(Demand demand) {
        return demand.allocator().whole()
                ? idle
                : anyOversubscribed ? open.copy().add(hardware.oversubscribed()) : open;
    }

    public Resources free(int node) {
        return index.amounts(free, node * width);
    }

    /** Good only where every change was of a whole allocation. */
    public int jobs(int node) {
        return jobs[node];
    }

    public NodeMask idle() {
        return idle;
    }

    public int room(Demand demand, int node) {
        return anySeated && hardware.seated().has(node) ? seatedRoom(demand, node) : roomByAmounts(demand, node);
    }

    int roomByAmounts(Demand demand, int node) {
        return demand.allocator().room(hardware.size(node), hardware.layout(node), free, node * width);
    }

    /** No less than its room, and it only grows as jobs end. It does not look at seats. */
    public int mostRoom(Demand demand, int node) {
        return !anySeated || !hardware.seated().has(node)
                ? room(demand, node)
                : hardware.oversubscribed().has(node)
                        ? Integer.MAX_VALUE
                        : demand.allocator().mostRoom(hardware.size(node), hardware.layout(node), free, node * width);
    }

    /** Whether a job that would share its cores has a neighbour on a node that does not. */
    public boolean hasUnwilling(Demand demand, int node) {
        return anyOversubscribed
                && Tenancy.sharesCores(
                        demand.request(), hardware.cluster().partitions().get(demand.partition()))
                && holders.getOrDefault(node, List.of()).stream()
                        .anyMatch(other -> !other.tenancy().sharesCores());
    }

    /** A job that shares cores is given the room that it would have with all of them. The placement picks among those. */
    private int seatedRoom(Demand demand, int node) {
        Partition partition = hardware.cluster().partitions().get(demand.partition());
        boolean sharesCores = Tenancy.sharesCores(demand.request(), partition);
        int own = 0;
        for (Booking other : holders.getOrDefault(node, List.of())) {
            boolean ownPartition = other.tenancy().partition().equals(partition.name());
            // Jobs that share cores and jobs that do not keep to different nodes, unless sharing was only an offer.
            if (sharesCores && !other.tenancy().sharesCores()) {
                return partition.sharing().forced() ? 0 : demand.room(of(node));
            }
            if (!sharesCores && other.tenancy().sharesCores() && !ownPartition) {
                return 0;
            }
            own += ownPartition && !sharesCores ? other.allocation().on(node).cores() : 0;
        }
        int room;
        if (sharesCores) {
            BitSet all = new BitSet();
            all.set(0, allCores[node]);
            room = demand.room(of(node).withCores(all));
        } else {
            room = demand.allocator().device() == null
                            && !hardware.oversubscribed().has(node)
                    ? mostRoom(demand, node)
                    : demand.room(of(node));
        }
        int allowed = Math.min(partition.sharing().maxCores() - own, onOtherSockets(node, own));
        return allowed >= allCores[node] ? room : Math.min(room, demand.room(of(node).withFirstCores(allowed)));
    }

    /** Where sockets go whole, the rest of one that a partition has begun is closed to it, but not to others. */
    private int onOtherSockets(int node, int own) {
        NodeLayout layout = hardware.layout(node);
        int rest = layout.wholeSockets() ? (int) Math.min(allCores[node], Times.ceiling(own, layout.grain())) - own : 0;
        return rest > 0 ? freeCores(node) - rest : Integer.MAX_VALUE;
    }

    @Override
    public NodeSpace of(int node) {
        return hardware.seated().has(node)
                ? seating(node).space()
                : NodeSpace.withFree(hardware.size(node), hardware.layout(node), free(node));
    }

    @Override
    public int freeCores(int node) {
        return hardware.oversubscribed().has(node) ? of(node).freeCores() : (int) Math.max(0, free[node * width]);
    }

    /** Jobs whose seats are not known take what the others leave, in an order that does not depend on their list. */
    private Seating seating(int node) {
        return seatings.computeIfAbsent(node, unknown -> {
            Seating seating = new Seating(
                    new NodeSpace(hardware.size(node), hardware.layout(node), strict), new IdentityHashMap<>());
            List<Booking> jobs = new ArrayList<>(holders.getOrDefault(node, List.of()));
            jobs.sort(Comparator.comparing((Booking job) -> job.allocation().seatsOn(node) == null)
                    .thenComparingLong(Booking::start)
                    .thenComparingLong(Booking::end)
                    .thenComparingInt(job -> job.allocation().on(node).hashCode()));
            for (Booking job : jobs) {
                Resources share = job.allocation().on(node);
                Seats seats = job.allocation().seatsOn(node);
                if (seats == null && share.cores() > seating.space().freeCores()) {
                    seats = new NodeSpace(hardware.size(node), hardware.layout(node), strict).seatsFor(share, 1);
                }
                seating.seats().put(job, seating.space().hold(share, seats));
            }
            return seating;
        });
    }

    @Override
    public Map<Integer, Integer> lent() {
        return lent;
    }

    @Override
    public List<Allocation> sharing(String partition) {
        List<Allocation> found = new ArrayList<>();
        for (int node = hardware.oversubscribed().next(0);
                node >= 0;
                node = hardware.oversubscribed().next(node + 1)) {
            for (Booking job : holders.getOrDefault(node, List.of())) {
                if (job.tenancy().partition().equals(partition)
                        && job.allocation().nodes().first() == node) {
                    found.add(withSeats(job));
                }
            }
        }
        return found;
    }

    private Allocation withSeats(Booking job) {
        return Allocation.of(job.allocation().nodes().stream()
                .mapToObj(node -> new Allocation.Share(
                        NodeSet.range(node, node + 1),
                        job.allocation().on(node),
                        seating(node).seats().get(job)))
                .toList());
    }
}

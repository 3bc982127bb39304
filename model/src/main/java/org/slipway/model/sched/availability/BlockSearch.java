package org.slipway.model.sched.availability;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Block;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.sched.placement.BlockCatalogue;
import org.slipway.model.sched.placement.BlockOption;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Allocation;

/** Finds the earliest start at which one of a job's blocks is free for its whole limit. */
final class BlockSearch {
    private final BlockCatalogue catalogue;
    private final BlockTimelines timelines;
    private final Supplier<List<AdvanceReservation>> reservations;
    private final NodeMask closed;
    private final int midplanes;

    /** The resources that are free for the job from the time in hand. */
    private final NodeMask free;

    // Each resource's next gap that is long enough. It is looked for again only when the job would outlast it.
    private final long[] opens;
    private final long[] shuts;

    /** The start of the blocks that were last found. */
    private long start;

    BlockSearch(
            BlockCatalogue catalogue,
            BlockTimelines timelines,
            Supplier<List<AdvanceReservation>> reservations,
            NodeMask closed) {
        this.catalogue = catalogue;
        this.timelines = timelines;
        this.reservations = reservations;
        this.closed = closed;
        midplanes = catalogue.midplanes();
        free = new NodeMask(catalogue.resources());
        opens = new long[catalogue.resources()];
        shuts = new long[catalogue.resources()];
    }

    boolean fits(SearchRequest request, long from, long latest) {
        return !find(request, from, latest, false).isEmpty();
    }

    @Nullable
    Booking earliest(SearchRequest request, long from, long latest, Cluster cluster) {
        List<BlockOption> found = find(request, from, latest, !catalogue.takesFirstFit());
        if (found.isEmpty()) {
            return null;
        }
        long end = timelines.end(request, start);
        BlockOption chosen = catalogue.choose(found, midplane -> timelines.takenDuring(midplane, start, end), () -> {
            look(request, 0, catalogue.resources(), latest);
            return free;
        });
        return Booking.of(request, start, Allocation.of(chosen.block(), cluster));
    }

    private List<BlockOption> find(SearchRequest request, long from, long latest, boolean all) {
        List<BlockOption> options = request.demand().blocks();
        Arrays.fill(shuts, Times.NONE);
        long last = Math.min(latest, request.closes());
        return options.isEmpty()
                ? options
                : options.get(0).block().nodes().size() == 1
                        ? inOneMidplane(request, from, last, all)
                        : overSeveral(request, from, last, all);
    }

    private List<BlockOption> inOneMidplane(SearchRequest request, long from, long latest, boolean all) {
        List<BlockOption> found = new ArrayList<>();
        long bound = latest;
        for (BlockOption option : request.demand().blocks()) {
            Block block = option.block();
            long time = firstFree(request, block.nodes().first(), block.wiring().parts(), from, bound);
            if (time <= bound) {
                if (time != start) {
                    found.clear();
                }
                found.add(option);
                start = time;
                bound = all ? time : time - 1;
            }
        }
        return found;
    }

    /** A block that is not free at one time cannot be so before one of the resources that it lacks is. */
    private List<BlockOption> overSeveral(SearchRequest request, long from, long latest, boolean all) {
        List<BlockOption> found = new ArrayList<>();
        NodeSet machine = NodeSet.range(0, midplanes);
        for (long time = from; time <= latest && found.isEmpty(); ) {
            start = time;
            time = look(request, 0, midplanes, latest);
            if (free.count(machine) >= request.demand().minNodes()) {
                time = Math.min(time, look(request, midplanes, catalogue.resources(), latest));
                for (BlockOption option : request.demand().blocks()) {
                    if (free.hasAll(option.needs()) && found.add(option) && !all) {
                        break;
                    }
                }
            }
        }
        return found;
    }

    /** Notes which of some resources are free from the start in hand, and returns when the first of the others is. */
    private long look(SearchRequest request, int from, int to, long latest) {
        long end = timelines.end(request, start);
        long next = Times.FOREVER;
        for (int resource = from; resource < to; resource++) {
            if (shuts[resource] == Times.NONE || (opens[resource] < start && end > shuts[resource])) {
                opens[resource] = firstFree(request, resource, Wiring.ALL_PARTS, start, latest);
                shuts[resource] =
                        Math.min(timelines.nextChange(resource, opens[resource]), nextReservation(opens[resource]));
            }
            free.set(resource, opens[resource] <= start);
            next = opens[resource] > start ? Math.min(next, opens[resource]) : next;
        }
        return next;
    }

    private long nextReservation(long after) {
        long next = Times.FOREVER;
        for (AdvanceReservation reservation : reservations.get()) {
            next = reservation.start() > after ? Math.min(next, reservation.start()) : next;
        }
        return next;
    }

    /** The first start up to {@code latest} at which some parts of a resource are free, or a later time. */
    long firstFree(SearchRequest request, int resource, int parts, long from, long latest) {
        if (resource < midplanes && closed.has(resource)) {
            return Times.FOREVER;
        }
        long time = timelines.firstFree(request, resource, parts, from, latest);
        for (AdvanceReservation reservation : reservations.get()) {
            if (time <= latest
                    && reservation.nodes().contains(resource)
                    && request.barredBy(reservation, time, timelines.end(request, time))) {
                return firstFree(request, resource, parts, reservation.end(), latest);
            }
        }
        return time;
    }
}

package org.slipway.model.engine.availability;

import org.slipway.model.cluster.NodeSet;
import org.slipway.model.engine.availability.Selector.Fit;
import org.slipway.model.engine.placement.NodeMask;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.policy.SlurmVersion;
import org.slipway.model.policy.SlurmVersion.Rule;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;

/**
 * Slurm's backfill search. Promises live in a table of whole nodes and running jobs in the selector, and neither knows
 * of the other. The search goes between them in attempts, so its result is not always the earliest hole.
 */
public final class SlurmAvailability extends NodeAvailability {
    /** No further attempt is in sight. */
    private static final long NO_NEXT = Times.FOREVER;

    private final SlurmVersion version;
    private final long resolution;
    private final long mostSlices;
    private final NodeMask up;
    private final SliceTable table = new SliceTable();
    private final RunningJobs running = new RunningJobs();
    private final Selector selector;
    private final NodeMask usable;
    private final NodeMask offered;
    private final NodeMask scratch;

    public SlurmAvailability(Ground ground, long now) {
        super(ground, now);
        Policy policy = ground.policy();
        version = policy.get(Settings.SLURM_VERSION);
        resolution = ground.resolution();
        mostSlices = policy.get(Settings.TABLE_SIZE) > 0
                ? policy.get(Settings.TABLE_SIZE)
                : Math.max(2, policy.get(Settings.JOBS_TESTED));
        boolean shared = policy.get(Settings.SHARE_NODES) && hardware.cluster().torus() == null;
        selector = shared
                ? new SharedNodeSelector(ground, running, occupancy)
                : new WholeNodeSelector(ground, running, occupancy);
        up = hardware.mask(hardware.up());
        usable = new NodeMask(hardware.nodes());
        offered = new NodeMask(hardware.nodes());
        scratch = new NodeMask(hardware.nodes());
        resetTable();
    }

    private void resetTable() {
        long begin = Times.floor(now, resolution);
        table.reset(begin, Math.max(begin + resolution, Times.floor(now + ground.window(), resolution)), up);
    }

    @Override
    public void advance(long time) {
        super.advance(time);
        resetTable();
    }

    @Override
    void narrowForNow(Ask ask, NodeMask nodes) {
        removeReserved(ask, now, ask.end(now), nodes);
        int stop = table.through(ask.end(now));
        for (int k = 0; k < stop && nodes.next(0) >= 0; k++) {
            nodes.retain(table.free(k));
        }
    }

    @Override
    int roomNow(Ask ask, int node) {
        int room = occupancy.room(ask.demand(), node);
        return SharedNodeSelector.capsRoom(ask.demand(), version, false)
                ? ask.demand().capped(room)
                : room;
    }

    @Override
    public Search search(Ask ask) {
        boolean clashFirst = version.has(Rule.CLASH_TESTED_FIRST);
        boolean tested = false;
        long time = ask.opens(now);
        while (time != NO_NEXT) {
            time = clearOfReservations(ask, time);
            if (time > ask.closes() || (clashFirst && time > table.end())) {
                break;
            }
            long next = offer(ask, time);
            Fit fit = null;
            for (NodeMask choice : ask.demand().candidates().choices()) {
                scratch.assign(offered).retain(choice);
                if (scratch.count() >= ask.demand().minNodes()
                        && scratch.hasAll(ask.demand().required())) {
                    tested = true;
                    Fit other = selector.select(ask.demand(), scratch, time, next, clashFirst ? Times.FOREVER : next);
                    fit = fit == null || (other != null && other.moment() < fit.moment()) ? other : fit;
                }
            }
            if (fit == null) {
                time = next;
                continue;
            }
            long start = Math.max(fit.moment(), time);
            boolean beyondWindow = start > now + ground.window();
            if (start > now && (clashFirst || !beyondWindow) && clashes(ask, fit.nodes(), start)) {
                time = start > time ? start : start + resolution;
            } else if (start > next) {
                time = next;
            } else if (beyondWindow) {
                return new Search(null, start, true);
            } else {
                return Search.of(
                        start > ask.closes()
                                ? null
                                : Booking.of(ask, start, fit.allocation().get()));
            }
        }
        return new Search(null, Times.NONE, tested);
    }

    private boolean clashes(Ask ask, NodeSet nodes, long start) {
        return table.clashes(nodes, Times.floor(start, resolution), roundEnd(ask.end(start)));
    }

    private long roundEnd(long end) {
        return version.has(Rule.END_ROUNDS_UP) ? Times.ceiling(end, resolution) : Times.floor(end, resolution);
    }

    /** An attempt moves to the end of a reservation that has every node, or one that the job requires. */
    private long clearOfReservations(Ask ask, long time) {
        for (AdvanceReservation reservation : ground.reservations()) {
            if (ask.barredBy(reservation, time, ask.end(time))
                    && (reservation.nodes().size() == hardware.nodes()
                            || reservation.nodes().intersects(ask.demand().required()))) {
                return clearOfReservations(ask, reservation.end());
            }
        }
        return time;
    }

    /** Puts the nodes for an attempt in {@code offered}, and returns the time of the next attempt. */
    private long offer(Ask ask, long time) {
        usable.assign(ask.demand().candidates().usable());
        removeReserved(ask, time, ask.end(time), usable);
        boolean lostNodes = !ground.reservations().isEmpty()
                && !usable.sameAs(ask.demand().candidates().usable());
        return Math.min(narrowByTable(ask, time), lostNodes ? afterNextReservation(time) : NO_NEXT);
    }

    private long afterNextReservation(long time) {
        long end = ground.reservations().stream()
                .mapToLong(AdvanceReservation::end)
                .filter(e -> e >= time)
                .min()
                .orElseThrow();
        long next = Times.ceiling(end, resolution) + 1;
        return next < table.end() ? next : NO_NEXT;
    }

    /** The next attempt is where the table first has a usable node that this offer lacks. */
    private long narrowByTable(Ask ask, long time) {
        offered.assign(usable);
        int stop = table.through(ask.end(time));
        long next = NO_NEXT;
        for (int k = table.sliceAt(time); k < stop; k++) {
            offered.retain(table.free(k));
            if (next == NO_NEXT && k + 1 < table.size() && offered.lacksAny(usable, table.free(k + 1))) {
                next = table.edge(k + 1);
            }
            if (next != NO_NEXT && offered.count() < ask.demand().minNodes()) {
                return next;
            }
        }
        if (next != NO_NEXT || stop + 1 >= table.size()) {
            return next;
        }
        // Slurm looks one slice further for the next attempt, without narrowing the offer by it.
        if (scratch.assign(offered).retain(table.free(stop)).lacksAny(usable, table.free(stop + 1))) {
            return table.edge(stop + 1);
        }
        return version.has(Rule.RETRY_TWO_SLICES_ON) && stop + 2 < table.size() ? table.edge(stop + 2) : NO_NEXT;
    }

    @Override
    public void promise(Booking booking) {
        long begin = Times.floor(booking.start(), resolution);
        table.promise(booking.allocation().nodes(), begin, Math.max(roundEnd(booking.end()), begin + resolution));
    }

    @Override
    public boolean full() {
        return table.everCut() >= mostSlices;
    }

    @Override
    public void dropPromises() {
        super.dropPromises();
        resetTable();
    }

    @Override
    public void occupy(Booking booking) {
        super.occupy(booking);
        running.add(booking);
    }

    @Override
    public void release(Booking booking) {
        super.release(booking);
        running.remove(booking);
    }
}

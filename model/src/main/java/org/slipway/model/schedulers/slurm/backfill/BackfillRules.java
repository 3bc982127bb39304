package org.slipway.model.schedulers.slurm.backfill;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Preemption;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.sched.availability.Availability;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.Occupancy;
import org.slipway.model.sched.availability.SearchContext;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.sched.availability.SearchResult;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.Interiors;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.sched.placement.Placement;
import org.slipway.model.schedulers.slurm.select.BusyFirst;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmVersion;
import org.slipway.model.schedulers.slurm.settings.SlurmVersion.Rule;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;

/** The rules of Slurm's search that need no table and no running job, under one policy. */
public final class BackfillRules {
    private static final long FIRST_REACH = 30;

    private final SearchContext context;
    private final Policy policy;
    private final SlurmVersion version;
    private final long resolution;
    private final long window;
    private final long batchStep;
    private final boolean sharesNodes;
    private final boolean busyFirst;
    private final boolean gang;

    public BackfillRules(SearchContext context) {
        this.context = context;
        policy = context.policy();
        version = policy.get(SlurmSettings.SLURM_VERSION);
        resolution = context.resolution();
        window = context.window();
        batchStep = policy.get(SlurmSettings.BATCH_STEP);
        sharesNodes = !policy.wholeNodes(context.hardware().cluster());
        busyFirst = sharesNodes && policy.get(SlurmSettings.BUSY_NODES);
        gang = sharesNodes && policy.get(Settings.TIME_SLICE) > 0;
    }

    boolean has(Rule rule) {
        return version.has(rule);
    }

    /** Whether the selector is {@code select/cons_tres}, and not {@code select/linear}. */
    boolean sharesNodes() {
        return sharesNodes;
    }

    /** How nodes are picked once a batch of running jobs has been ended, given those that are idle now. */
    Placement afterBatch(NodeMask idle) {
        return busyFirst
                ? Placement.completing(new BusyFirst(context.placement(), idle, context.hardware()))
                : context.placement();
    }

    /**
     * The job without its limit on switches, if it has one that the pick of busy nodes ignores; else null. Where that fits
     * before any batch, the verdict of too many switches stands for every batch of the attempt.
     */
    @Nullable
    Demand onAnySwitches(Demand demand) {
        return busyFirst && demand.request().locality().switches() > 0 ? demand.asOf(Times.FOREVER) : null;
    }

    /**
     * Under {@code GANG} a job is first tried on the offered nodes as if they were empty, and there a node's specialised
     * cores count against {@code MaxCPUsPerNode}.
     */
    boolean failsOnEmpty(Demand demand, NodeMask offered) {
        Hardware hardware = context.hardware();
        int most = gang
                ? hardware.cluster()
                        .partitions()
                        .get(demand.partition())
                        .sharing()
                        .maxCores()
                : Integer.MAX_VALUE;
        if (most == Integer.MAX_VALUE) {
            return false;
        }
        Interiors empty = Interiors.empty(hardware);
        int[] rooms = offered.toSet().stream()
                .map(node -> demand.capped(demand.room(empty.of(node)
                        .withFirstCores(most - hardware.layout(node).specialised()))))
                .filter(room -> room > 0)
                .toArray();
        return !demand.coveredBy(
                rooms.length, IntStream.of(rooms).asLongStream().sum());
    }

    /** Whether any running jobs are in the table. Those of select/linear are not. */
    boolean reservesRunning() {
        return sharesNodes && (policy.get(SlurmSettings.RESERVE_RUNNING) || Settings.plansLicences(policy));
    }

    /** Of those, it has the ones that hold whole nodes and cannot be preempted. */
    boolean reserves(Booking job) {
        return job.exclusive()
                && (!Settings.preempts(policy)
                        || (policy.get(Settings.PREEMPT_BY) != Preemption.By.QOS
                                && context.hardware().cluster().partitions().stream()
                                        .anyMatch(one ->
                                                one.name().equals(job.tenancy().partition()) && !one.preemptible())));
    }

    long mostSlices() {
        return policy.get(SlurmSettings.TABLE_SIZE) > 0
                ? policy.get(SlurmSettings.TABLE_SIZE)
                : Math.max(2, policy.get(Settings.JOBS_TESTED));
    }

    long tableEnd(long now) {
        return Math.max(Times.floor(now, resolution) + resolution, Times.floor(now + window, resolution));
    }

    long roundEnd(long end) {
        return has(Rule.END_ROUNDS_UP) ? Times.ceiling(end, resolution) : Times.floor(end, resolution);
    }

    /** Until when a promise holds its nodes in the table. */
    public long promisedUntil(Booking booking) {
        return Math.max(roundEnd(booking.end()), Times.floor(booking.start(), resolution) + resolution);
    }

    /** Of a repeating reservation, Slurm knows only the occurrence that is next to end. */
    List<AdvanceReservation> reservationsAt(long now) {
        Set<String> seen = new HashSet<>();
        return context.reservationsAt(now).stream()
                .filter(one -> one.end() > now && seen.add(one.name()))
                .toList();
    }

    /** An attempt moves to the end of a reservation of every node or of a required one, or of its partition's maintenance. */
    long clearOf(List<AdvanceReservation> reservations, SearchRequest request, long time) {
        Cluster cluster = context.hardware().cluster();
        Partition partition = cluster.partitions().get(request.demand().partition());
        for (AdvanceReservation reservation : reservations) {
            NodeSet nodes = reservation.nodes();
            if (request.barredBy(reservation, time, request.end(time))
                    && (nodes.size() == cluster.size()
                            || (reservation.maintenance()
                                    && partition.nodes().minus(nodes).isEmpty())
                            || nodes.intersects(request.demand().required()))) {
                return clearOf(reservations, request, reservation.end());
            }
        }
        return time;
    }

    /** An attempt that lost nodes to a reservation is made again after the next one ends, if that is in the table. */
    long afterNext(List<AdvanceReservation> reservations, long time, long tableEnd) {
        long end = Times.FOREVER;
        for (AdvanceReservation reservation : reservations) {
            end = reservation.end() >= time ? Math.min(end, reservation.end()) : end;
        }
        long next = Times.ceiling(end, resolution) + 1;
        return next < tableEnd ? next : Times.FOREVER;
    }

    /** A job that offers to share its cores is first tried as one that does not, but only before any batch. */
    static int room(Occupancy occupancy, Demand demand, int node, boolean afterBatch) {
        return afterBatch && occupancy.hasUnwilling(demand, node) ? 0 : occupancy.room(demand, node);
    }

    /** Whether a node's room counts only the cores that the job's tasks per node need. */
    boolean capsRoom(Demand demand, boolean afterBatch) {
        NodeNeed need = demand.request().need();
        boolean byRule = has(Rule.TASKS_CAP_ROOM)
                && !demand.allocator().whole()
                && demand.request().gpus() == 0
                && (afterBatch || !demand.request().constraint().isEmpty());
        // Uncapped rooms are safe only where every picked node is given the same number of cores.
        return byRule || need.minCores() < need.maxCores();
    }

    /** What a fit that clashes with nothing comes to. */
    SearchResult settle(Availability availability, SearchRequest request, Selector.Fit fit, long start, long now) {
        if (start >= tableEnd(now) && start > now + window) {
            return new SearchResult(null, start, true);
        }
        if (start == now && fit.nodes().intersects(context.rebooting(now))) {
            return SearchResult.of(Booking.of(request, now + 1, fit.allocation().get()));
        }
        boolean divided = request.demand().allocator().device() != null
                && !context.hardware().gpuParts().isEmpty();
        if (start == now && (divided || !request.demand().candidates().counted().isEmpty())) {
            // Nodes that were selected kind by kind need not all be free, nor need GPUs that the selector took to be
            // undivided. Then the job holds them from the next second.
            Booking atOnce = availability.startNow(request);
            return atOnce != null
                    ? SearchResult.of(atOnce)
                    : new SearchResult(
                            Booking.of(request, now + 1, fit.allocation().get()),
                            Times.NONE,
                            true,
                            divided ? SearchResult.Stall.DEVICES_HELD : null);
        }
        return SearchResult.of(
                start > request.closes()
                        ? null
                        : Booking.of(request, start, fit.allocation().get()));
    }

    Batch newBatch() {
        return new Batch();
    }

    /** {@code select/cons_tres} ends running jobs in batches, each of which reaches further than the last. */
    final class Batch {
        private long mark = Times.NONE;
        private long reach = FIRST_REACH;

        long reachesTo() {
            return mark + reach;
        }

        /** Takes in a job's end. The batch closes by the very next job to end, even one on none of the offered nodes. */
        boolean closes(long end, long following) {
            mark = mark == Times.NONE ? Times.floor(end, FIRST_REACH) + FIRST_REACH : mark;
            boolean closes = following > mark + reach;
            while (following > mark + reach) {
                reach += batchStep > 0 ? batchStep : reach;
            }
            return closes;
        }
    }
}

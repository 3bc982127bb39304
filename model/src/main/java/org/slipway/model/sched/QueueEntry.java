package org.slipway.model.sched;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Partition;
import org.slipway.model.policy.PartOrder;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.sched.queue.Priority;
import org.slipway.model.sched.queue.Rank;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.workload.Job;

/** A job's place in the queue. A job in several partitions has one for each, and one more for each magnetic reservation. */
public final class QueueEntry {
    public static final Comparator<QueueEntry> ORDER = QueueEntry::compare;

    /** Its number among the run's {@link Tasks}. */
    public final int job;

    /** Which of the job's requests this is. */
    public final int option;

    public final Job record;
    public final SearchRequest request;
    public final Partition partition;

    /** Why it can never start as things are, if so. */
    public final @Nullable Reason barred;

    final Priority.Standing standing;
    private final List<Gate> gates = new ArrayList<>(0);
    private final long band;

    /** A gate that stops its start, but not its promise. */
    @Nullable
    Gate overlooked;

    double rank;

    /** Orders the parts of a heterogeneous job that share one rank. */
    double ownRank;

    final boolean isPart;

    /** Of its request, kept at hand for looks down a long queue. */
    final int cores;

    /** The least time for which a pass books it, kept for the same. */
    final long length;

    /** The standings of all the parts of its heterogeneous job, where they queue together. */
    final List<Priority.Standing> jointly;

    /** How many the job has, this one among them. */
    final int places;

    public QueueEntry(Setup setup, int job, int option) {
        List<SearchRequest> requests = setup.requests(job);
        places = requests.size();
        this.job = job;
        this.option = option;
        record = setup.tasks.job(job);
        request = requests.get(option);
        cores = request.demand().cores();
        partition = setup.scheduler.waivers.apply(record, setup.partition(request));
        length = Lengths.heldFor(setup.scheduler, record, partition, request.limit());
        standing = setup.scheduler.priority.of(record, partition, request.reservation() != null);
        isPart = setup.links.parts(job).size() > 1;
        jointly = isPart && setup.scheduler.sortKey == null && setup.scheduler.partOrder != PartOrder.OWN
                ? standingsOfParts(setup)
                : List.of();
        band = record.gates().forced() ? Long.MAX_VALUE : setup.scheduler.sortKey == null ? jointBand(setup) : 0;
        barred = barred();
        for (int i = 0; i < setup.scheduler.gates.size(); i++) {
            Gate gate = setup.scheduler.gates.get(i);
            if (gate.concerns(record, request, setup)) {
                gates.add(gate);
                overlooked = gate.overlooked(record, partition) ? gate : overlooked;
            }
        }
    }

    private List<Priority.Standing> standingsOfParts(Setup setup) {
        return setup.links.parts(job).stream()
                .flatMap(part -> setup.requests(part).stream()
                        .map(ask -> setup.scheduler.priority.of(
                                setup.tasks.job(part), setup.partition(ask), ask.reservation() != null)))
                .toList();
    }

    private long jointBand(Setup setup) {
        return jointly.isEmpty()
                ? standing.band()
                : (long) setup.scheduler.partOrder.of(
                        jointly.stream().mapToDouble(Priority.Standing::band).summaryStatistics());
    }

    private @Nullable Reason barred() {
        if (record.gates().held()) {
            return Reason.HELD;
        }
        if (!partition.up()
                || !(record.partitions().isEmpty() || record.partitions().contains(partition.name()))) {
            return Reason.PARTITION_DOWN;
        }
        if (request.limit() > partition.maxTime()) {
            return Reason.PARTITION_LIMIT;
        }
        if (request.reservation() == null && !record.gates().reservation().isEmpty()) {
            return Reason.RESERVATION;
        }
        return switch (request.demand().prospect()) {
            case FITS -> null;
            case NEEDS_NODES_BACK -> Reason.NODES_DOWN;
            case NEVER_FITS -> Reason.NEVER_FITS;
        };
    }

    public Rank rank() {
        return new Rank(band, rank);
    }

    /** What keeps it from being considered now, or null. */
    public @Nullable Reason obstacle(SchedulerState state) {
        return obstacle(state, Set.of());
    }

    @Nullable
    Reason obstacle(SchedulerState state, Set<Gate> waived) {
        if (barred != null || record.gates().forced()) {
            return barred;
        }
        Reason reason = state.setbacks.reason(job, state.now());
        for (int i = 0; reason == null && i < gates.size(); i++) {
            reason = !waived.isEmpty() && waived.contains(gates.get(i))
                    ? null
                    : gates.get(i).beforeSearch(this, state);
        }
        return reason;
    }

    @Nullable
    Reason obstacleToNextTask(SchedulerState state, int promised) {
        return first(gate -> gate.beforeNextTask(this, state, promised));
    }

    /** What keeps it from having a booking that was found for it, or null. */
    public @Nullable Reason objection(SchedulerState state, Booking found) {
        return first(gate -> gate.afterSearch(this, state, found));
    }

    @Nullable
    Reason objectionBesidesLimits(SchedulerState state, Booking found) {
        return first(gate -> gate == StandardGate.LIMITS ? null : gate.afterSearch(this, state, found));
    }

    private @Nullable Reason first(Function<Gate, @Nullable Reason> test) {
        Reason reason = null;
        for (int i = 0; reason == null && i < gates.size(); i++) {
            reason = test.apply(gates.get(i));
        }
        return reason;
    }

    private static int compare(QueueEntry a, QueueEntry b) {
        if (a.band != b.band) {
            return Long.compare(b.band, a.band);
        }
        if (a.rank != b.rank) {
            return Double.compare(b.rank, a.rank);
        }
        if (a.record.submit() != b.record.submit()) {
            return Long.compare(a.record.submit(), b.record.submit());
        }
        if (a.isPart
                && b.isPart
                && a.ownRank != b.ownRank
                && a.record
                        .gates()
                        .terms()
                        .partOf()
                        .equals(b.record.gates().terms().partOf())) {
            return Double.compare(b.ownRank, a.ownRank);
        }
        if (a.job != b.job) {
            return Integer.compare(a.job, b.job);
        }
        return Integer.compare(a.option, b.option);
    }
}

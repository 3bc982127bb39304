package org.slipway.model.engine;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Partition;
import org.slipway.model.engine.availability.Booking;
import org.slipway.model.engine.availability.SearchRequest;
import org.slipway.model.schedulers.slurm.SlurmSettings;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Dependency;
import org.slipway.model.workload.Gates;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.JobArray;

/** Whether a job may be considered at all, nodes aside. */
final class Eligibility {
    private final Setup setup;
    private final SchedulerState state;

    Eligibility(Setup setup, SchedulerState state) {
        this.setup = setup;
        this.state = state;
    }

    /** What keeps a job from ever starting in a partition, or null. */
    static @Nullable Reason barred(Job job, SearchRequest ask, Partition partition) {
        if (job.gates().held()) {
            return Reason.HELD;
        }
        if (!partition.up() || !(job.partitions().isEmpty() || job.partitions().contains(partition.name()))) {
            return Reason.PARTITION_DOWN;
        }
        if (ask.limit() > partition.maxTime()) {
            return Reason.PARTITION_LIMIT;
        }
        if (ask.reservation() == null && !job.gates().reservation().isEmpty()) {
            return Reason.RESERVATION;
        }
        return switch (ask.demand().prospect()) {
            case FITS -> null;
            case NEEDS_NODES_BACK -> Reason.NODES_DOWN;
            case NEVER_FITS -> Reason.NEVER_FITS;
        };
    }

    /** What keeps a job from being considered now, or null. */
    @Nullable
    Reason check(QueueEntry entry) {
        return check(entry, false);
    }

    @Nullable
    Reason check(QueueEntry entry, boolean licencesPlanned) {
        if (entry.barred != null || !entry.gated) {
            return entry.barred;
        }
        Gates gates = entry.record.gates();
        Reason setBack = state.setbacks.reason(entry.job, state.now());
        if (gates.forced() || setBack != null) {
            return gates.forced() ? null : setBack;
        }
        if (!met(entry.job, gates.dependency())) {
            return Reason.DEPENDENCY;
        }
        if (gates.begin() > state.now()) {
            return Reason.BEGIN_TIME;
        }
        // Slurm plans nothing inside a reservation until it has begun.
        if (entry.ask.closes() < state.now()
                || (entry.ask.opens(state.now()) > state.now() && SlurmSettings.usesSlurmTable(setup.policy))) {
            return Reason.RESERVATION;
        }
        if (throttleRoom(entry.record) <= 0) {
            return Reason.THROTTLE;
        }
        for (Map.Entry<String, Integer> licence : gates.licences().entrySet()) {
            if (!licencesPlanned && licence.getValue() > state.freeLicences(licence.getKey())) {
                return Reason.LICENCES;
            }
        }
        LimitViolation violation =
                state.limits == null ? null : state.limits.beforeSearch(entry.record, setup.partition(entry.ask));
        return violation == null ? null : violation.reason();
    }

    /** The limit that a job would break with the nodes that were found for it, or null. */
    @Nullable
    Reason overLimit(QueueEntry entry, Booking booking) {
        LimitViolation violation = state.limits == null || entry.record.gates().forced()
                ? null
                : state.limits.afterSearch(entry.record, setup.partition(entry.ask), booking, state.now());
        return violation == null ? null : violation.reason();
    }

    /** What lies behind a reason that was just given, where nodes were {@code found} for the job or not. */
    PendingDetail detail(QueueEntry entry, Reason reason, @Nullable Booking found) {
        Job job = entry.record;
        return switch (reason) {
            case QOS_LIMIT, ASSOCIATION_LIMIT ->
                limit(requireNonNull(state.limits), job, setup.partition(entry.ask), found);
            case THROTTLED ->
                state.setbacks.surplus(entry.job) != null
                        ? new PendingDetail(List.of(), state.setbacks.surplus(entry.job), "", 0, Times.NONE)
                        : limit(requireNonNull(state.limits), job, setup.partition(entry.ask), found);
            case REFUSED, DEFERRED ->
                new PendingDetail(
                        runningJobs(task ->
                                found != null && task.booking().allocation().meets(found.allocation())),
                        null,
                        "",
                        0,
                        state.setbacks.of(entry.job).until());
            case LICENCES ->
                job.gates().licences().entrySet().stream()
                        .filter(licence -> licence.getValue() > state.freeLicences(licence.getKey()))
                        .map(Map.Entry::getKey)
                        .findFirst()
                        .map(name -> new PendingDetail(
                                runningJobs(task -> setup.tasks
                                        .job(task.job())
                                        .gates()
                                        .licences()
                                        .containsKey(name)),
                                null,
                                name,
                                state.freeLicences(name),
                                Times.NONE))
                        .orElse(PendingDetail.NONE);
            case THROTTLE ->
                PendingDetail.ofJobs(runningJobs(task -> setup.tasks
                        .job(task.job())
                        .answersTo(requireNonNull(job.array()).parent())));
            case DEPENDENCY ->
                PendingDetail.ofJobs(job.gates().dependency().conditions().stream()
                        .filter(condition -> !met(entry.job, condition))
                        .flatMap(condition -> (condition.kind() == Dependency.Kind.SINGLETON
                                        ? setup.links.namesakes(entry.job)
                                        : setup.links.named(condition.job()))
                                .stream())
                        .filter(other -> other != entry.job && !ended(other))
                        .distinct()
                        .toList());
            default -> PendingDetail.NONE;
        };
    }

    private PendingDetail limit(LimitTracker limits, Job job, Partition partition, @Nullable Booking found) {
        LimitViolation before = limits.beforeSearch(job, partition);
        LimitViolation violation =
                before != null || found == null ? before : limits.afterSearch(job, partition, found, state.now());
        return violation == null
                ? PendingDetail.NONE
                : new PendingDetail(
                        violation.forGood()
                                ? List.of()
                                : runningJobs(task -> limits.counts(
                                        violation, job, partition, setup.tasks.job(task.job()), task.partition())),
                        violation,
                        "",
                        0,
                        Times.NONE);
    }

    private List<Integer> runningJobs(Predicate<RunningTask> test) {
        return state.running().stream()
                .filter(test)
                .map(RunningTask::job)
                .distinct()
                .toList();
    }

    /** How many more tasks of the job's array may run. */
    int throttleRoom(Job job) {
        JobArray array = job.array();
        if (array == null || array.throttle() == 0) {
            return Integer.MAX_VALUE;
        }
        int room = array.throttle();
        for (int sibling : setup.links.named(array.parent())) {
            room -= state.runningTasks(sibling);
        }
        return room;
    }

    private boolean met(int job, Dependency dependency) {
        for (Dependency.Condition condition : dependency.conditions()) {
            if (met(job, condition) == dependency.anyOf()) {
                return dependency.anyOf();
            }
        }
        return !dependency.anyOf();
    }

    private boolean met(int job, Dependency.Condition condition) {
        List<Integer> others = setup.links.named(condition.job());
        return switch (condition.kind()) {
            case STARTED -> others.stream().allMatch(other -> state.waitingTasks(other) == 0);
            case ENDED -> others.stream().allMatch(this::ended);
            case FAILED -> others.isEmpty();
            case IMPOSSIBLE -> false;
            case SINGLETON ->
                setup.links.namesakes(job).stream()
                        .allMatch(
                                other -> other == job || (other < job ? ended(other) : state.runningTasks(other) == 0));
        };
    }

    private boolean ended(int job) {
        return state.waitingTasks(job) == 0 && state.runningTasks(job) == 0;
    }
}

package org.slipway.model.sim;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.PassListener;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.Setup;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.sched.limits.LimitTracker;
import org.slipway.model.sched.limits.LimitViolation;
import org.slipway.model.sched.placement.BlockCatalogue;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sched.queue.Tasks;
import org.slipway.model.sim.fault.Refusal;
import org.slipway.model.sim.fault.StateMismatch;
import org.slipway.model.sim.fault.TestCost;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Job;

/** What happened as time advanced: each task's start, end and nodes, and the plan at any instant. Immutable. */
public final class Run {
    final Epochs epochs;
    private final long asOf;
    private final Setup setup;
    private final Tasks tasks;
    final Columns columns;
    final NavigableMap<Long, Checkpoint> checkpoints;
    final PlanRecorder opening;
    private final List<Refusal> refusals;
    private final List<Interruption> interruptions;
    private final long reached;
    private final long end;
    private @Nullable PoolRows rows;
    private @Nullable LimitTracker unused;

    Run(
            Epochs epochs,
            Columns columns,
            NavigableMap<Long, Checkpoint> checkpoints,
            PlanRecorder opening,
            List<Refusal> refusals,
            List<Interruption> interruptions,
            long reached,
            long asOf) {
        this.asOf = asOf;
        tasks = asOf == epochs.begin() ? epochs.tasks : epochs.tasksAt(asOf);
        this.refusals = refusals;
        this.interruptions = interruptions;
        this.epochs = epochs;
        setup = epochs.at(asOf);
        this.columns = columns;
        this.checkpoints = checkpoints;
        this.opening = opening;
        this.reached = reached;
        this.end = Math.max(begin(), LongStream.of(columns.ends).max().orElse(Times.NONE));
    }

    /** The same run, with its snapshot and its jobs as the edits up to a time have left them. */
    public Run asOf(long time) {
        long from = epochs.scenario.periodAt(time).from();
        return from == asOf
                ? this
                : new Run(epochs, columns, checkpoints, opening, refusals, interruptions, reached, from);
    }

    /** With the edits applied that have no later time; but see {@link #asOf}. */
    public Snapshot snapshot() {
        return epochs.phaseAt(asOf).snapshot;
    }

    /** The setup in which a job is first known. */
    private Setup setupOf(int job) {
        return job < setup.tasks.jobs().size()
                ? setup
                : epochs.at(tasks.job(job).submit());
    }

    /** With the outages that are in force at a time. */
    public Cluster clusterAt(long time) {
        return epochs.at(time).snapshot.cluster();
    }

    /** What keeps a job from ever starting, in the partition where it has the best chance; or null. */
    public @Nullable Reason barred(int job) {
        int options = setupOf(job).requests(job).size();
        List<Reason> reasons = IntStream.range(0, options)
                .mapToObj(option -> new QueueEntry(setupOf(job), job, option).barred)
                .filter(Objects::nonNull)
                .toList();
        return reasons.size() < options ? null : Collections.min(reasons);
    }

    /** The advance reservations as the scheduler sees them at a time, with their repeats spelled out. */
    public List<AdvanceReservation> reservationsAt(long time) {
        return AdvanceReservation.seenAt(time, begin(), snapshot().occurrences());
    }

    /** The legal blocks at a time; empty for an ordinary cluster. */
    public Optional<BlockCatalogue> blocksAt(long time) {
        return Optional.ofNullable(epochs.at(time).context.blocks());
    }

    public Scenario scenario() {
        return epochs.scenario;
    }

    /** In time order. */
    public List<Refusal> refusals() {
        return refusals;
    }

    /** In time order. */
    public List<Interruption> interruptions() {
        return interruptions;
    }

    /** Where the scheduler is wrong in one of this run's plans. */
    public List<StateMismatch> mismatches(Plan plan) {
        return !snapshot().faults().isEmpty()
                ? StateMismatch.at(
                        plan.at(), snapshot(), tasks(), plan.underWay().toList())
                : List.of();
    }

    /** What a waiting job costs a pass, where tests are slow and it does not start now. */
    public Optional<TestCost> testCost(Plan plan, Plan.Entry entry) {
        Demand demand = setupOf(entry.job()).requests(entry.job()).get(0).demand();
        boolean tested = entry.reason().wantsNodes() && entry.reason() != Reason.NOT_TESTED;
        return tested ? TestCost.of(snapshot(), demand, entry.start(), plan.running()) : Optional.empty();
    }

    public Tasks tasks() {
        return tasks;
    }

    public long begin() {
        return setup.snapshot.now();
    }

    /** The last end among the tasks that have started. */
    public long end() {
        return end;
    }

    /** The last second up to which the run is complete, or {@link Times#FOREVER} if it is over. */
    public long reached() {
        return reached;
    }

    public boolean finished() {
        return reached == Times.FOREVER;
    }

    /** {@link Times#NONE} for a task that has not started. */
    public long start(int task) {
        return columns.starts[task];
    }

    public long end(int task) {
        return columns.ends[task];
    }

    public boolean backfilled(int task) {
        return columns.backfilled.get(task);
    }

    public Allocation allocation(int task) {
        PoolRows pool = rows();
        return pool == null ? columns.allocations[task] : pool.of(task);
    }

    /** Whether two tasks can have been given the same cores, to take turns or while one is suspended. */
    public boolean sharesCores() {
        return setup.scheduler.preemption().suspends()
                || setup.context.hardware().oversubscribed().count() > 0
                || (!epochs.onCounts
                        && snapshot().jobs().stream()
                                .map(Job::running)
                                .anyMatch(one -> one != null && one.tenure().suspended()));
    }

    /** How much a task holds in all. Unlike {@link #allocation}, this never has to hand out a trace's rows. */
    public long holds(int task, Resource resource) {
        if (epochs.onCounts) {
            return tasks.job(tasks.jobOf(task)).request().cores()
                    * setup.context.hardware().size(0).get(resource);
        }
        return columns.allocations[task].total(resource);
    }

    /**
     * The plan at the snapshot's time, which is the run's first pass, or else what a pass would make of the state after
     * that second's events. The state is replayed from the nearest checkpoint.
     */
    public Plan planAt(long time) {
        if (time <= begin()) {
            return opening.plan(rows());
        }
        return exclusively(() -> {
            EventLoop loop = replay(time);
            PlanRecorder recorder = new PlanRecorder(loop.state());
            loop.plan(recorder);
            return recorder.plan(rows());
        });
    }

    /** Where threads share a run, whatever replays it belongs in here. {@link #planAt} sees to that itself. */
    public <T> T exclusively(Supplier<T> work) {
        return epochs.exclusively(work);
    }

    /** The pass behind {@link #planAt}, with the attempts of the decisions whose numbers pass a test. */
    public PassRecord passAt(long time, IntPredicate detailed) {
        return new PassRecord(replay(time), rows(), detailed);
    }

    /** A watcher that has heard of what runs at a time, and then of the pass behind {@link #planAt}, but of nothing else. */
    public <W extends Watcher> W watchPassAt(long time, Function<Watcher.Subject, W> maker) {
        return exclusively(() -> {
            EventLoop loop = replay(time);
            W watcher = maker.apply(new Watcher.Subject(epochs.scenario, epochs.tasks, epochs.onCounts));
            loop.state().running().forEach(task -> watcher.wasRunning(task.slot()));
            loop.plan(new Relay(watcher, loop));
            return watcher;
        });
    }

    /** The scheduler just before the pass that makes the plan at a time. */
    public EventLoop replay(long time) {
        if (time <= begin()) {
            return new EventLoop(epochs, epochs.initial(), EventLoop.Outcomes.NONE, false);
        }
        if (time > reached) {
            throw new IllegalStateException("the run has not got to " + time);
        }
        EventLoop loop = new EventLoop(
                epochs, requireNonNull(checkpoints.floorEntry(time)).getValue(), EventLoop.Outcomes.NONE, false);
        while (loop.nextEvent() <= time) {
            loop.step(PassListener.NONE);
        }
        loop.state().advance(time);
        return loop;
    }

    private synchronized @Nullable PoolRows rows() {
        if (rows == null && epochs.onCounts) {
            rows = new PoolRows(setup.context.hardware(), tasks, columns.starts, columns.ends);
        }
        return rows;
    }

    /** The limit that a job would break in each of its partitions with nothing else running, if there is one. */
    public synchronized Optional<LimitViolation> violationWhenAlone(int job) {
        LimitTracker limits = unused == null ? setup.unusedLimits() : unused;
        unused = limits;
        List<SearchRequest> requests = setupOf(job).requests(job);
        List<LimitViolation> violations = requests.stream()
                .map(request -> limits.alone(tasks.job(job), setup.partition(request)))
                .filter(Objects::nonNull)
                .toList();
        return violations.size() < requests.size()
                ? Optional.empty()
                : violations.stream().findFirst();
    }
}

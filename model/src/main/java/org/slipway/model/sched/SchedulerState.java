package org.slipway.model.sched;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.slipway.model.policy.Settings;
import org.slipway.model.sched.availability.Availability;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.Sleepers;
import org.slipway.model.sched.limits.LimitTracker;
import org.slipway.model.sched.queue.History;
import org.slipway.model.sched.queue.JobLinks;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.sched.queue.Usage;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Tenure;

/** What the scheduler knows at one instant: its queue, the running tasks, what is free and what it has promised. */
public final class SchedulerState implements JobLinks.Progress {
    public final Setup setup;
    public final Availability availability;
    public final Promises promises;
    public final LimitTracker limits;
    public final Setbacks setbacks;
    public final HiddenTasks hidden;

    /** By job. */
    public final Map<Integer, JobNote> notes;

    final History history;
    final LicencePool licences;

    long nextBeat;
    long recheck;
    long eases;
    Pace.Clock clock;

    private final Scheduler scheduler;
    private final List<QueueEntry> queue = new ArrayList<>();
    private final List<QueueEntry> queueView = Collections.unmodifiableList(queue);

    private final RunningTasks running = new RunningTasks();

    private final int[] waitingTasks;
    private final int[] runningTasks;

    private final Usage usage;
    private final Sleepers sleepers;

    /** By job, the tasks that were stopped and are to start again before any other. */
    private final Map<Integer, List<RunningTask>> requeued = new HashMap<>();

    /** Kept only where a job waits for single tasks. */
    private final BitSet tasksUnderWay = new BitSet();

    private final long requeueDelay;

    private long now;
    private long starts;

    private boolean ranksStale;

    /**
     * @param toCome the jobs that have not arrived
     * @param plain whether this is the slow twin
     */
    public SchedulerState(Setup setup, SavedState from, IntStream toCome, boolean plain) {
        int jobs = setup.tasks.jobs().size();
        this.setup = setup;
        scheduler = setup.scheduler;
        now = from.now();
        nextBeat = from.nextBeat();
        recheck = from.recheck();
        eases = from.eases();
        clock = from.clock();
        notes = new HashMap<>(from.notes());
        setbacks = new Setbacks(scheduler.intake, from.setbacks());
        history = new History(from.history());
        licences = new LicencePool(setup.snapshot.cluster().licences());
        requeueDelay = Settings.preempts(setup.context.policy())
                ? setup.context.policy().get(Settings.REQUEUE_DELAY)
                : 0;
        sleepers = setup.sleepers(from.sleepers(), now);
        availability = setup.availability(now, plain, sleepers);
        hidden = new HiddenTasks(availability, running.view());
        limits = new LimitTracker(scheduler.limits, from.spent());
        usage = scheduler.priority.usage(from.usage());
        waitingTasks = new int[jobs];
        runningTasks = new int[jobs];
        toCome.forEach(job -> waitingTasks[job] = setup.tasks.job(job).taskCount());
        for (SavedState.Queued queued : from.queue()) {
            waitingTasks[queued.job()] = queued.waitingTasks();
            forEachPlace(queued.job(), queue::add);
            if (!queued.requeued().isEmpty()) {
                requeued.put(queued.job(), new ArrayList<>(queued.requeued()));
            }
        }
        queue.sort(QueueEntry.ORDER);
        from.running().forEach(task -> running.add(occupy(task)));
        promises = scheduler.keepsPromises && availability instanceof Availability.Keeping keeping
                ? new KeptPromises(keeping, jobs, from.promises())
                : (entry, booking) -> availability.promise(booking);
        rearrange();
    }

    public SavedState save() {
        List<SavedState.Queued> queued = new ArrayList<>();
        for (QueueEntry entry : queue) {
            if (entry.option == 0) {
                queued.add(new SavedState.Queued(entry.job, waitingTasks[entry.job], List.copyOf(requeued(entry.job))));
            }
        }
        return new SavedState(
                now,
                queued,
                running(),
                promises.all(),
                nextBeat,
                recheck,
                usage.save(),
                setbacks.save(),
                history.save(),
                clock,
                limits.spent(),
                eases,
                sleepers.save(),
                Map.copyOf(notes));
    }

    private List<RunningTask> requeued(int job) {
        return requeued.isEmpty() ? List.of() : requeued.getOrDefault(job, List.of());
    }

    @Override
    public long now() {
        return now;
    }

    public Usage usage() {
        return usage;
    }

    public void advance(long time) {
        if (scheduler.ageing != null) {
            scheduler
                    .ageing
                    .paused(this)
                    .forEach(job -> setbacks.unage(job, setbacks.of(job).unaged() + time - now));
        }
        usage.advance(now, time);
        limits.advance(now, time);
        eases = eases > time ? eases : Times.FOREVER;
        setbacks.advance(queue, now, time);
        if (running.anySuspended()) {
            for (RunningTask task :
                    running().stream().filter(one -> one.tenure().suspended()).toList()) {
                Tenure longer = task.tenure().pausedFor(time - now);
                long end = task.booking().start()
                        + longer.paused()
                        + setup.tasks.job(task.job()).limit();
                replace(task.with(longer).until(Math.max(time + 1, end)));
            }
        }
        now = time;
        sleepers.advance(time);
        availability.advance(time);
        if (scheduler.sortKey == null && scheduler.priority.drifts()) {
            queue.forEach(this::ranked);
            queue.sort(QueueEntry.ORDER);
        }
    }

    void rearrange() {
        if (ranksStale) {
            ranksStale = false;
            queue.forEach(this::ranked);
            queue.sort(QueueEntry.ORDER);
        }
        if (scheduler.rearrangement != null && scheduler.sortKey == null) {
            queue.sort(QueueEntry.ORDER);
            scheduler.rearrangement.apply(queue, this);
        }
    }

    private QueueEntry ranked(QueueEntry entry) {
        entry.rank = scheduler.sortKey == null ? priority(entry) : 0 - scheduler.sortKey.applyAsDouble(entry.record);
        entry.ownRank = entry.rank;
        if (!entry.jointly.isEmpty()) {
            entry.rank = scheduler.partOrder.of(entry.jointly.stream()
                    .mapToDouble(part -> part.priority(now, usage))
                    .summaryStatistics());
        }
        return entry;
    }

    public double priority(QueueEntry entry) {
        return entry.standing.priority(scheduler.dating.unaged(entry.job, this), usage);
    }

    /** Of its {@link #priority}; empty where there is no formula. */
    public Map<String, Double> factors(QueueEntry entry) {
        return entry.standing.factors(scheduler.dating.unaged(entry.job, this), usage);
    }

    /** A running task keeps the priority that it had when it started. */
    public long priority(RunningTask task) {
        Job job = setup.tasks.job(task.job());
        return job.running() != null && job.priority() != Job.NO_PRIORITY
                ? job.priority()
                : (long) scheduler
                        .priority
                        .of(job, task.partition(), false)
                        .priority(task.booking().start(), usage);
    }

    /** When a job whose waiting tasks were all requeued may start again, or {@link Times#NONE}. */
    long restart(int job) {
        List<RunningTask> again = requeued(job);
        return requeueDelay == 0 || again.isEmpty() || again.size() < waitingTasks[job]
                ? Times.NONE
                : again.get(0).booking().end() + requeueDelay;
    }

    /** By priority, or by the scheduler's own key. */
    public List<QueueEntry> queue() {
        return queueView;
    }

    /** In order of start. */
    public List<RunningTask> running() {
        return new ArrayList<>(running.view());
    }

    boolean anySuspended() {
        return running.anySuspended();
    }

    public boolean idle() {
        return running.isEmpty();
    }

    /** By its {@link RunningTask#order}, which no other running task has. */
    public RunningTask running(long order) {
        return running.get(order);
    }

    @Override
    public int waitingTasks(int job) {
        return waitingTasks[job];
    }

    @Override
    public int runningTasks(int job) {
        return runningTasks[job];
    }

    @Override
    public boolean waits(int job, int position) {
        int task = setup.tasks.first(job) + position;
        boolean started = setup.links.taskByTask(job)
                ? history.of(job).started().contains(position)
                : position
                        < setup.tasks.job(job).taskCount()
                                - waitingTasks[job]
                                + requeued(job).size();
        return waitingTasks[job] > 0 && (!started || requeued(job).stream().anyMatch(again -> again.task() == task));
    }

    @Override
    public boolean runs(int job, int position) {
        return tasksUnderWay.get(setup.tasks.first(job) + position);
    }

    @Override
    public History.Entry history(int job) {
        return history.of(job);
    }

    void easesAt(long time) {
        eases = Math.min(eases, Math.max(now + 1, time));
    }

    JobLinks links() {
        return setup.links;
    }

    public void enqueue(int job) {
        forEachPlace(job, entry -> queue.add(-Collections.binarySearch(queue, entry, QueueEntry.ORDER) - 1, entry));
    }

    private void forEachPlace(int job, Consumer<QueueEntry> taker) {
        for (int option = 0, places = 1; option < places; option++) {
            QueueEntry entry = ranked(new QueueEntry(setup, job, option));
            places = entry.places;
            taker.accept(entry);
        }
    }

    void dequeue(int job) {
        setbacks.forget(job);
        for (int i = 0, removed = 0, places = 1; removed < places; i++) {
            if (queue.get(i).job == job) {
                places = queue.remove(i--).places;
                removed++;
            }
        }
    }

    void requeue(RunningTask stopped) {
        requeued.computeIfAbsent(stopped.job(), job -> new ArrayList<>()).add(stopped);
        if (waitingTasks[stopped.job()]++ == 0) {
            Job job = setup.tasks.job(stopped.job());
            // The priority of one that ran in the snapshot stopped growing at its start, which leaves little age to
            // lose.
            if (requeueDelay > 0 && job.running() == null) {
                setbacks.unage(
                        stopped.job(),
                        now + requeueDelay - Math.max(job.submit(), job.gates().begin()));
            }
            enqueue(stopped.job());
        }
    }

    /** Starts the job's next task. Once it has none left, {@link #dequeue} takes it out of the queue. */
    RunningTask start(QueueEntry entry, Booking booking, boolean backfilled) {
        List<RunningTask> again = requeued(entry.job);
        int task = again.isEmpty()
                ? setup.tasks.first(entry.job) + takePosition(entry)
                : again.remove(0).task();
        if (setup.links.isTimed(entry.job)) {
            history.began(entry.job, now);
        }
        waitingTasks[entry.job]--;
        RunningTask started = occupy(afterBoot(
                new RunningTask(entry.job, task, entry.partition, booking, starts, backfilled, Tenure.USUAL)));
        running.add(started);
        return started;
    }

    /** A job holds its nodes while they boot, and its time counts from when they are up. */
    private RunningTask afterBoot(RunningTask task) {
        long boot = sleepers.wake(task.booking().allocation().nodes(), now);
        return boot == 0
                ? task
                : task.with(task.tenure().pausedFor(boot)).until(task.booking().end() + boot);
    }

    private int takePosition(QueueEntry entry) {
        if (!setup.links.taskByTask(entry.job)) {
            return entry.record.taskCount() - waitingTasks[entry.job];
        }
        int position = setup.links.nextTask(entry.job, this);
        history.started(entry.job, position);
        return position;
    }

    /** Makes a test as if a job had started, as far as limits and licences go. */
    boolean counting(QueueEntry entry, Booking booking, BooleanSupplier test) {
        RunningTask task = new RunningTask(
                entry.job, setup.tasks.first(entry.job), entry.partition, booking, starts, false, Tenure.USUAL);
        count(task, 1);
        boolean holds = test.getAsBoolean();
        count(task, -1);
        return holds;
    }

    public RunningTask end(long order) {
        RunningTask task = vacate(running.remove(order));
        if (!usage.equals(Usage.NONE)) {
            Job job = setup.tasks.job(task.job());
            ranksStale |= usage.ended(
                    job.owner(),
                    task.partition().name(),
                    scheduler.billing.applyAsDouble(job, task),
                    now - task.booking().start());
        }
        return task;
    }

    /** Gives a running task's booking another end. */
    public RunningTask rebook(long order, long end) {
        return replace(running(order).until(end));
    }

    /** Puts a running task in the place of the one with its order. */
    RunningTask replace(RunningTask changed) {
        vacate(running.replace(changed));
        return occupy(changed);
    }

    private RunningTask occupy(RunningTask task) {

        starts = Math.max(starts, task.order() + 1);
        availability.occupy(task.booking());
        sleepers.count(task.booking().allocation().nodes(), 1, now);
        count(task, 1);
        return task;
    }

    private RunningTask vacate(RunningTask task) {
        availability.release(task.booking());
        sleepers.count(task.booking().allocation().nodes(), -1, now);
        count(task, -1);
        return task;
    }

    private void count(RunningTask task, int sign) {
        Job job = setup.tasks.job(task.job());
        runningTasks[task.job()] += sign;

        if (setup.links.followsTasks()) {
            tasksUnderWay.set(task.task(), sign > 0);
        }
        licences.count(job, sign);
        if (!scheduler.limits.isEmpty()) {
            // Notice brings a job's end forward, but its whole limit stays on the books until it has gone.
            Booking held = task.booking();
            long due = held.start() + task.tenure().paused() + job.limit();
            limits.count(
                    job,
                    task.partition(),
                    task.tenure().underNotice() ? held.until(Math.max(held.end(), due)) : held,
                    sign);
        }
        if (!usage.equals(Usage.NONE) && !task.tenure().suspended()) {
            usage.hold(job.owner(), task.partition().name(), sign * scheduler.billing.applyAsDouble(job, task));
        }
    }
}

package org.slipway.model.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Resource;
import org.slipway.model.engine.availability.Availability;
import org.slipway.model.engine.availability.Booking;
import org.slipway.model.engine.priority.Usage;
import org.slipway.model.policy.Settings;
import org.slipway.model.schedulers.slurm.MultifactorSettings;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Job;

/** What the scheduler knows at one instant: its queue, the running tasks, what is free and what it has promised. */
final class SchedulerState {
    final Availability availability;
    /** Absent where every pass makes its promises afresh. */
    final @Nullable KeptPromises kept;

    /** Absent where no limit is in force. */
    final @Nullable LimitTracker limits;

    final Setbacks setbacks;

    /** Since whoever keeps them last took them out. No pass depends on these. */
    final List<Refusal> refusals = new ArrayList<>();

    long nextBackfill;
    long recheck;

    private final Setup setup;
    private final RunTimes runTimes;
    private final List<QueueEntry> queue = new ArrayList<>();
    private final List<QueueEntry> queueView = Collections.unmodifiableList(queue);
    private final PriorityQueue<RunningTask> running = new PriorityQueue<>();
    /** Those of them that will pass their booking's end. */
    private final PriorityQueue<RunningTask> overrunning = new PriorityQueue<>(
            Comparator.<RunningTask>comparingLong(task -> task.booking().end()).thenComparingLong(RunningTask::order));

    private final int[] waitingTasks;
    private final int[] runningTasks;
    private final Map<String, Integer> licencesInUse = new HashMap<>();
    private final @Nullable Usage shares;
    /** By job, the tasks that were preempted and are to start again before any other. */
    private final Map<Integer, List<Integer>> requeued = new HashMap<>();

    private final List<RunningTask> justPreempted = new ArrayList<>();
    private final Set<Long> hidden = new HashSet<>();
    private long now;
    private int arrived;
    private long starts;

    SchedulerState(Setup setup, Checkpoint from, boolean plain) {
        int jobs = setup.tasks.jobs().size();
        this.setup = setup;
        runTimes = new RunTimes(setup.policy);
        now = from.now();
        arrived = from.arrived();
        nextBackfill = from.nextBackfill();
        recheck = from.recheck();
        setbacks = new Setbacks(setup, from.setbacks());
        availability = setup.availability(now, plain);
        limits = setup.limited ? new LimitTracker(setup.snapshot.accounting()) : null;
        shares = setup.priorities.usage(from.shares());
        waitingTasks = new int[jobs];
        runningTasks = new int[jobs];
        for (int i = arrived; i < setup.arrivals.length; i++) {
            waitingTasks[setup.arrivals[i]] = setup.tasks.job(setup.arrivals[i]).taskCount();
        }
        for (Checkpoint.Queued queued : from.queue()) {
            waitingTasks[queued.job()] = queued.waitingTasks();
            IntStream.range(0, setup.asks(queued.job()).size())
                    .forEach(option -> queue.add(ranked(new QueueEntry(setup, queued.job(), option))));
            if (!queued.requeued().isEmpty()) {
                requeued.put(queued.job(), new ArrayList<>(queued.requeued()));
            }
        }
        queue.sort(QueueEntry.ORDER);
        from.running().stream()
                .sorted(Comparator.comparingLong(RunningTask::order))
                .forEach(this::occupy);
        kept = Settings.keepsPromises(setup.policy) && availability instanceof Availability.Keeping keeping
                ? new KeptPromises(keeping, jobs, from.promises())
                : null;
    }

    /** The snapshot itself, before any pass. */
    static Checkpoint initial(Setup setup) {
        long now = setup.snapshot.now();
        RunTimes runTimes = new RunTimes(setup.policy);
        List<RunningTask> running = new ArrayList<>();
        for (int job = 0; job < setup.snapshot.jobs().size(); job++) {
            Job record = setup.tasks.job(job);
            Job.Running under = record.running();
            if (under != null) {
                // A job past its limit is about to be stopped, and holds its nodes until then.
                Booking booking = new Booking(
                        Math.min(under.start(), now),
                        Math.max(under.end(), now + 1),
                        record.request().cores(),
                        under.allocation(),
                        record.request().perNode().exclusive());
                running.add(new RunningTask(
                        job,
                        setup.tasks.first(job),
                        setup.snapshot.partitionsOf(record).stream()
                                .findFirst()
                                .orElse(setup.snapshot.cluster().partitions().get(0)),
                        booking,
                        runTimes.endOfRunning(record, booking.start(), booking.end(), now),
                        running.size(),
                        under.backfilled()));
            }
        }
        List<Checkpoint.Queued> queue = IntStream.of(setup.arrivals)
                .takeWhile(job -> setup.tasks.job(job).submit() <= now)
                .mapToObj(job -> new Checkpoint.Queued(job, setup.tasks.job(job).taskCount(), List.of()))
                .toList();
        return new Checkpoint(
                now,
                queue.size(),
                queue,
                running,
                List.of(),
                Times.FOREVER,
                Times.FOREVER,
                null,
                Setbacks.initial(setup));
    }

    Checkpoint checkpoint() {
        List<Checkpoint.Queued> queued = new ArrayList<>();
        for (QueueEntry entry : queue) {
            if (entry.option == 0) {
                queued.add(new Checkpoint.Queued(
                        entry.job,
                        waitingTasks[entry.job],
                        requeued.isEmpty() ? List.of() : List.copyOf(requeued.getOrDefault(entry.job, List.of()))));
            }
        }
        return new Checkpoint(
                now,
                arrived,
                queued,
                new ArrayList<>(running),
                kept == null ? List.of() : kept.all(),
                nextBackfill,
                recheck,
                shares == null ? null : shares.save(),
                setbacks.save());
    }

    long now() {
        return now;
    }

    void advance(long time) {
        if (shares != null) {
            shares.advance(now, time);
        }
        setbacks.pass(queue, now, time);
        now = time;
        availability.advance(time);
        if (setup.priorities.drift()) {
            queue.forEach(this::ranked);
            queue.sort(QueueEntry.ORDER);
        }
    }

    private QueueEntry ranked(QueueEntry entry) {
        entry.rank = setup.priorities.rank(
                entry.record, entry.standing, now - setbacks.of(entry.job).unaged(), shares);
        return entry;
    }

    double priority(QueueEntry entry) {
        return setup.priorities.priority(
                entry.record, entry.standing, now - setbacks.of(entry.job).unaged(), shares);
    }

    /** In the order that a pass takes them. */
    List<QueueEntry> queue() {
        return queueView;
    }

    /** In order of start. */
    List<RunningTask> running() {
        List<RunningTask> tasks = new ArrayList<>(running);
        tasks.sort(Comparator.comparingLong(RunningTask::order));
        return tasks;
    }

    /** The job's tasks that have not started, whether or not it has arrived. */
    int waitingTasks(int job) {
        return waitingTasks[job];
    }

    int runningTasks(int job) {
        return runningTasks[job];
    }

    /** A licence that the cluster does not list is taken to be unlimited. */
    int freeLicences(String name) {
        return setup.snapshot.cluster().licences().getOrDefault(name, Integer.MAX_VALUE)
                - licencesInUse.getOrDefault(name, 0);
    }

    long nextArrival() {
        return arrived < setup.arrivals.length
                ? setup.tasks.job(setup.arrivals[arrived]).submit()
                : Times.FOREVER;
    }

    void admitNext() {
        enqueue(setup.arrivals[arrived++]);
    }

    private void enqueue(int job) {
        for (int option = 0; option < setup.asks(job).size(); option++) {
            QueueEntry entry = ranked(new QueueEntry(setup, job, option));
            queue.add(-Collections.binarySearch(queue, entry, QueueEntry.ORDER) - 1, entry);
        }
    }

    long nextEnd() {
        return running.isEmpty() ? Times.FOREVER : running.element().end();
    }

    RunningTask endNext() {
        RunningTask ended = running.remove();
        availability.release(ended.booking());
        count(ended, -1);
        return ended;
    }

    long nextOverrun() {
        return overrunning.isEmpty()
                ? Times.FOREVER
                : overrunning.element().booking().end();
    }

    /** Books the task that has just passed its limit for all the overrun that is allowed. */
    RunningTask extendNext() {
        RunningTask task = overrunning.element();
        vacate(task);
        RunningTask extended = new RunningTask(
                task.job(),
                task.task(),
                task.partition(),
                task.booking().until(now + setup.policy.get(Settings.OVERRUN)),
                task.end(),
                task.order(),
                task.backfilled());
        occupy(extended);
        return extended;
    }

    private void vacate(RunningTask task) {
        running.remove(task);
        overrunning.remove(task);
        availability.release(task.booking());
        count(task, -1);
    }

    /** Stops a task now, and returns it as it really ran. */
    RunningTask stop(RunningTask task, boolean requeue) {
        vacate(task);
        if (requeue) {
            justPreempted.add(task);
        }
        return new RunningTask(
                task.job(), task.task(), task.partition(), task.booking(), now, task.order(), task.backfilled());
    }

    void requeuePreempted() {
        for (int i = 0; i < justPreempted.size(); i++) {
            RunningTask task = justPreempted.get(i);
            requeued.computeIfAbsent(task.job(), job -> new ArrayList<>()).add(task.task());
            if (waitingTasks[task.job()]++ == 0) {
                enqueue(task.job());
            }
        }
        justPreempted.clear();
    }

    /** Looks at the availability without some running tasks, and then puts it back as it was. One look may be inside another. */
    <T> T without(List<RunningTask> tasks, Supplier<T> look) {
        List<RunningTask> absent =
                tasks.stream().filter(task -> hidden.add(task.order())).toList();
        absent.forEach(task -> availability.release(task.booking()));
        T seen = look.get();
        // A search may depend on the order of equal ends, so all tasks with such an end are put back in order.
        Set<Long> ends = absent.stream().map(task -> task.booking().end()).collect(Collectors.toSet());
        List<RunningTask> again = running().stream()
                .filter(task -> ends.contains(task.booking().end()))
                .toList();
        again.stream()
                .filter(task -> !hidden.contains(task.order()))
                .forEach(task -> availability.release(task.booking()));
        absent.forEach(task -> hidden.remove(task.order()));
        again.stream()
                .filter(task -> !hidden.contains(task.order()))
                .forEach(task -> availability.occupy(task.booking()));
        return seen;
    }

    /** Starts the job's next task. Once it has none left, {@link #dequeue} takes it out of the queue. */
    RunningTask start(QueueEntry entry, Booking booking, boolean backfilled) {
        int job = entry.job;
        Job record = entry.record;
        List<Integer> again = requeued.isEmpty() ? List.of() : requeued.getOrDefault(job, List.of());
        int position =
                again.isEmpty() ? record.taskCount() - waitingTasks[job] : again.remove(0) - setup.tasks.first(job);
        waitingTasks[job]--;
        RunningTask started = new RunningTask(
                job,
                setup.tasks.first(job) + position,
                setup.partition(entry.ask),
                booking,
                runTimes.end(record, position, now, booking.end()),
                starts,
                backfilled);
        occupy(started);
        return started;
    }

    void dequeue(int job) {
        setbacks.forget(job);
        int places = setup.asks(job).size();
        for (int i = 0; places > 0; i++) {
            if (queue.get(i).job == job) {
                queue.remove(i--);
                places--;
            }
        }
    }

    private void occupy(RunningTask started) {
        running.add(started);
        if (started.end() > started.booking().end()) {
            overrunning.add(started);
        }
        starts = Math.max(starts, started.order() + 1);
        availability.occupy(started.booking());
        count(started, 1);
    }

    private void count(RunningTask task, int sign) {
        Job job = setup.tasks.job(task.job());
        runningTasks[task.job()] += sign;
        if (!job.gates().licences().isEmpty()) {
            job.gates().licences().forEach((name, each) -> licencesInUse.merge(name, sign * each, Integer::sum));
        }
        if (limits != null) {
            limits.count(job, task.partition(), task.booking(), sign);
        }
        if (shares != null) {
            shares.hold(job.owner(), task.partition().name(), sign * billed(task.booking()));
        }
    }

    /** What a booking adds to its owner's usage each second. */
    private long billed(Booking booking) {
        Allocation held = booking.allocation();
        return MultifactorSettings.billed(
                setup.policy,
                Math.max(booking.cores(), held.total(Resource.CORES)),
                held.total(Resource.MEMORY),
                held.total(Resource.GPUS));
    }
}

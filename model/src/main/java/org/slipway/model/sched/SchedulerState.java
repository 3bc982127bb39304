package org.slipway.model.sched;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.sched.availability.Availability;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.limits.LimitTracker;
import org.slipway.model.sched.queue.JobLinks;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.sched.queue.Usage;
import org.slipway.model.workload.Job;

/** What the scheduler knows at one instant: its queue, the running tasks, what is free and what it has promised. */
public final class SchedulerState implements JobLinks.Progress {
    public final Setup setup;
    public final Availability availability;
    public final Promises promises;
    public final LimitTracker limits;
    public final Setbacks setbacks;

    long nextBeat;
    long recheck;

    private final Scheduler scheduler;
    private final List<QueueEntry> queue = new ArrayList<>();
    private final List<QueueEntry> queueView = Collections.unmodifiableList(queue);

    /** In order of start. */
    private final List<RunningTask> running = new ArrayList<>();

    private final int[] waitingTasks;
    private final int[] runningTasks;
    private final Map<String, Integer> licencesInUse = new HashMap<>();
    private final Usage usage;

    /** By job, the tasks that were stopped and are to start again before any other. */
    private final Map<Integer, List<RunningTask>> requeued = new HashMap<>();

    private final Set<Long> hidden = new HashSet<>();
    private long now;
    private long starts;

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
        setbacks = new Setbacks(scheduler.intake, from.setbacks());
        availability = setup.availability(now, plain);
        limits = new LimitTracker(scheduler.limits);
        usage = scheduler.priority.usage(from.usage());
        waitingTasks = new int[jobs];
        runningTasks = new int[jobs];
        toCome.forEach(job -> waitingTasks[job] = setup.tasks.job(job).taskCount());
        for (SavedState.Queued queued : from.queue()) {
            waitingTasks[queued.job()] = queued.waitingTasks();
            IntStream.range(0, setup.requests(queued.job()).size())
                    .forEach(option -> queue.add(ranked(new QueueEntry(setup, queued.job(), option))));
            if (!queued.requeued().isEmpty()) {
                requeued.put(queued.job(), new ArrayList<>(queued.requeued()));
            }
        }
        queue.sort(QueueEntry.ORDER);
        from.running().forEach(task -> running.add(occupy(task)));
        promises = scheduler.keepsPromises && availability instanceof Availability.Keeping keeping
                ? new KeptPromises(keeping, jobs, from.promises())
                : (entry, booking) -> availability.promise(booking);
    }

    public SavedState save() {
        List<SavedState.Queued> queued = new ArrayList<>();
        for (QueueEntry entry : queue) {
            if (entry.option == 0) {
                queued.add(new SavedState.Queued(entry.job, waitingTasks[entry.job], List.copyOf(requeued(entry.job))));
            }
        }
        return new SavedState(now, queued, running(), promises.all(), nextBeat, recheck, usage.save(), setbacks.save());
    }

    private List<RunningTask> requeued(int job) {
        return requeued.isEmpty() ? List.of() : requeued.getOrDefault(job, List.of());
    }

    public long now() {
        return now;
    }

    public Usage usage() {
        return usage;
    }

    public void advance(long time) {
        usage.advance(now, time);
        setbacks.advance(queue, now, time);
        now = time;
        availability.advance(time);
        if (scheduler.sortKey == null && scheduler.priority.drifts()) {
            queue.forEach(this::ranked);
            queue.sort(QueueEntry.ORDER);
        }
    }

    private QueueEntry ranked(QueueEntry entry) {
        entry.rank = scheduler.sortKey == null ? priority(entry) : 0 - scheduler.sortKey.applyAsDouble(entry.record);
        return entry;
    }

    public double priority(QueueEntry entry) {
        return entry.standing.priority(now - setbacks.of(entry.job).unaged(), usage);
    }

    /** By priority, or by the scheduler's own key. */
    public List<QueueEntry> queue() {
        return queueView;
    }

    /** In order of start. */
    public List<RunningTask> running() {
        return new ArrayList<>(running);
    }

    public boolean idle() {
        return running.isEmpty();
    }

    /** By its {@link RunningTask#order}, which no other running task has. */
    public RunningTask running(long order) {
        return running.get(placeOf(order));
    }

    private int placeOf(long order) {
        int low = 0;
        for (int high = running.size() - 1; low < high; ) {
            int middle = (low + high) >>> 1;
            if (running.get(middle).order() < order) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    @Override
    public int waitingTasks(int job) {
        return waitingTasks[job];
    }

    @Override
    public int runningTasks(int job) {
        return runningTasks[job];
    }

    JobLinks links() {
        return setup.links;
    }

    /** A licence that the cluster does not list is taken to be unlimited. */
    int freeLicences(String name) {
        return setup.snapshot.cluster().licences().getOrDefault(name, Integer.MAX_VALUE)
                - licencesInUse.getOrDefault(name, 0);
    }

    /** The first licence of which too few are free for a job, or null. */
    @Nullable
    String lackingLicence(Job job) {
        for (Map.Entry<String, Integer> licence : job.gates().licences().entrySet()) {
            if (licence.getValue() > freeLicences(licence.getKey())) {
                return licence.getKey();
            }
        }
        return null;
    }

    public void enqueue(int job) {
        for (int option = 0, places = 1; option < places; option++) {
            QueueEntry entry = ranked(new QueueEntry(setup, job, option));
            places = entry.places;
            queue.add(-Collections.binarySearch(queue, entry, QueueEntry.ORDER) - 1, entry);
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
            enqueue(stopped.job());
        }
    }

    /** Starts the job's next task. Once it has none left, {@link #dequeue} takes it out of the queue. */
    RunningTask start(QueueEntry entry, Booking booking, boolean backfilled) {
        List<RunningTask> again = requeued(entry.job);
        int task = again.isEmpty()
                ? setup.tasks.first(entry.job) + entry.record.taskCount() - waitingTasks[entry.job]
                : again.remove(0).task();
        waitingTasks[entry.job]--;
        RunningTask started = occupy(new RunningTask(entry.job, task, entry.partition, booking, starts, backfilled));
        running.add(started);
        return started;
    }

    public RunningTask end(long order) {
        return vacate(running.remove(placeOf(order)));
    }

    /** Gives a running task's booking another end. */
    public RunningTask rebook(long order, long end) {
        RunningTask changed = occupy(vacate(running(order)).until(end));
        running.set(placeOf(order), changed);
        return changed;
    }

    private RunningTask occupy(RunningTask task) {

        starts = Math.max(starts, task.order() + 1);
        availability.occupy(task.booking());
        count(task, 1);
        return task;
    }

    private RunningTask vacate(RunningTask task) {
        availability.release(task.booking());
        count(task, -1);
        return task;
    }

    private void count(RunningTask task, int sign) {
        Job job = setup.tasks.job(task.job());
        runningTasks[task.job()] += sign;
        if (!job.gates().licences().isEmpty()) {
            job.gates().licences().forEach((name, each) -> licencesInUse.merge(name, sign * each, Integer::sum));
        }
        if (!scheduler.limits.isEmpty()) {
            limits.count(job, task.partition(), task.booking(), sign);
        }
        if (!usage.equals(Usage.NONE)) {
            usage.hold(job.owner(), task.partition().name(), sign * scheduler.billing.applyAsLong(job, task));
        }
    }

    /** Looks at the availability without some running tasks, and then puts it back as it was. One look may be inside another. */
    public <T> T without(List<RunningTask> tasks, Supplier<T> look) {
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
}

package org.slipway.model.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.engine.availability.Ask;
import org.slipway.model.engine.availability.Availability;
import org.slipway.model.engine.availability.Booking;
import org.slipway.model.policy.Settings;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** What the scheduler knows at one instant: its queue, the running tasks, what is free and what it has promised. */
final class SchedulerState {
    final Availability availability;
    /** Absent where every pass makes its promises afresh. */
    final @Nullable KeptPromises kept;

    long nextBackfill;
    long recheck;

    private final Setup setup;
    private final Reality reality;
    private final List<Waiting> queue = new ArrayList<>();
    private final List<Waiting> queueView = Collections.unmodifiableList(queue);
    private final PriorityQueue<Started> running = new PriorityQueue<>();
    private final int[] waitingTasks;
    private final int[] runningTasks;
    private final Map<String, Integer> licencesInUse = new HashMap<>();
    private long now;
    private int arrived;
    private long starts;

    SchedulerState(Setup setup, Checkpoint from) {
        int jobs = setup.tasks.jobs().size();
        this.setup = setup;
        reality = new Reality(setup.policy);
        now = from.now();
        arrived = from.arrived();
        nextBackfill = from.nextBackfill();
        recheck = from.recheck();
        availability = setup.availability(now);
        waitingTasks = new int[jobs];
        runningTasks = new int[jobs];
        for (int i = arrived; i < setup.arrivals.length; i++) {
            waitingTasks[setup.arrivals[i]] = setup.tasks.job(setup.arrivals[i]).taskCount();
        }
        for (Checkpoint.Queued queued : from.queue()) {
            waitingTasks[queued.job()] = queued.waitingTasks();
            setup.asks(queued.job()).forEach(ask -> queue.add(new Waiting(setup, queued.job(), ask, now)));
        }
        queue.sort(Waiting.ORDER);
        from.running().stream().sorted(Comparator.comparingLong(Started::order)).forEach(this::occupy);
        kept = Settings.keepsPromises(setup.policy) && availability instanceof Availability.Keeping keeping
                ? new KeptPromises(keeping, jobs, from.promises())
                : null;
    }

    /** The snapshot itself, before any pass. */
    static Checkpoint initial(Setup setup) {
        long now = setup.snapshot.now();
        Reality reality = new Reality(setup.policy);
        List<Started> running = new ArrayList<>();
        for (int job = 0; job < setup.snapshot.jobs().size(); job++) {
            Job record = setup.tasks.job(job);
            Job.Running under = record.running();
            if (under != null) {
                // A job past its limit is about to be stopped, and holds its nodes until then.
                Booking booking = new Booking(
                        Math.min(under.start(), now),
                        Math.max(under.end(), now + 1),
                        record.request().cores(),
                        under.allocation());
                running.add(new Started(
                        job,
                        setup.tasks.first(job),
                        booking,
                        reality.endOfRunning(record, booking.start(), booking.end(), now),
                        running.size(),
                        under.backfilled()));
            }
        }
        List<Checkpoint.Queued> queue = IntStream.of(setup.arrivals)
                .takeWhile(job -> setup.tasks.job(job).submit() <= now)
                .mapToObj(job -> new Checkpoint.Queued(job, setup.tasks.job(job).taskCount()))
                .toList();
        return new Checkpoint(now, queue.size(), queue, running, List.of(), Times.FOREVER, Times.FOREVER);
    }

    Checkpoint checkpoint() {
        List<Checkpoint.Queued> queued = new ArrayList<>();
        for (Waiting waiting : queue) {
            if (waiting.ask.demand().id()
                    == setup.asks(waiting.job).get(0).demand().id()) {
                queued.add(new Checkpoint.Queued(waiting.job, waitingTasks[waiting.job]));
            }
        }
        return new Checkpoint(
                now,
                arrived,
                queued,
                new ArrayList<>(running),
                kept == null ? List.of() : kept.all(),
                nextBackfill,
                recheck);
    }

    long now() {
        return now;
    }

    void advance(long time) {
        now = time;
        availability.advance(time);
        if (setup.priorities.drift()) {
            queue.forEach(waiting -> waiting.rank = setup.priorities.rank(waiting.record, waiting.standing, now));
            queue.sort(Waiting.ORDER);
        }
    }

    /** In the order that a pass takes them. */
    List<Waiting> queue() {
        return queueView;
    }

    /** In order of start. */
    List<Started> running() {
        List<Started> tasks = new ArrayList<>(running);
        tasks.sort(Comparator.comparingLong(Started::order));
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
        int job = setup.arrivals[arrived++];
        for (Ask ask : setup.asks(job)) {
            Waiting waiting = new Waiting(setup, job, ask, now);
            queue.add(-Collections.binarySearch(queue, waiting, Waiting.ORDER) - 1, waiting);
        }
    }

    long nextEnd() {
        return running.isEmpty() ? Times.FOREVER : running.element().end();
    }

    void endNext() {
        Started ended = running.remove();
        availability.release(ended.booking());
        count(ended.job(), -1);
    }

    /** Starts the job's next task. Once it has none left, {@link #dequeue} takes it out of the queue. */
    Started start(int job, Booking booking, boolean backfilled) {
        Job record = setup.tasks.job(job);
        int position = record.taskCount() - waitingTasks[job]--;
        Started started = new Started(
                job,
                setup.tasks.first(job) + position,
                booking,
                reality.end(record, position, now, booking.end()),
                starts,
                backfilled);
        occupy(started);
        return started;
    }

    void dequeue(int job) {
        int places = setup.asks(job).size();
        for (int i = 0; places > 0; i++) {
            if (queue.get(i).job == job) {
                queue.remove(i--);
                places--;
            }
        }
    }

    private void occupy(Started started) {
        running.add(started);
        starts = Math.max(starts, started.order() + 1);
        availability.occupy(started.booking());
        count(started.job(), 1);
    }

    private void count(int job, int tasks) {
        runningTasks[job] += tasks;
        setup.tasks
                .job(job)
                .gates()
                .licences()
                .forEach((name, each) -> licencesInUse.merge(name, tasks * each, Integer::sum));
    }
}

package org.slipway.model.sched;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.time.Times;

/** Starts and stops tasks, and says which starts were backfilled. */
final class Starter {
    private final SchedulerState state;
    private final ResourceManager machine;

    private final List<RunningTask> toRequeue = new ArrayList<>();

    /** The jobs whose last task has started in this pass, of which there are {@code finished}. */
    private int[] allStarted = new int[16];

    private int finished;

    Starter(SchedulerState state, ResourceManager machine) {
        this.state = state;
        this.machine = machine;
    }

    void start(QueueEntry entry, Booking booking, PassListener listener) {
        RunningTask task = state.start(entry, booking, overtakes(entry));
        if (state.waitingTasks(entry.job) == 0) {
            allStarted = finished < allStarted.length ? allStarted : Arrays.copyOf(allStarted, 2 * finished);
            allStarted[finished++] = entry.job;
        }
        if (state.links().anyWaitsForStart() || state.setbacks.anySurplus()) {
            state.recheck = state.now() + 1;
        }
        machine.started(task);
        listener.started(entry, task);
    }

    void stop(RunningTask task, boolean requeue, PassListener listener) {
        RunningTask stopped = state.end(task.order()).until(state.now());
        if (requeue) {
            toRequeue.add(stopped);
        } else {
            state.history.failed(task.job(), NodeSet.of(task.task() - state.setup.tasks.first(task.job())));
        }
        machine.stopped(stopped);
        state.recheck = state.now() + 1;
        listener.preempted(task);
    }

    /** Lets a preempted task run on until a time, or to its limit if that comes first. */
    void giveNotice(RunningTask task, long until, PassListener listener) {
        RunningTask cut = state.replace(task.with(task.tenure().givenNotice())
                .until(Math.min(until, task.booking().end())));
        machine.changed(cut);
        listener.givenNotice(cut);
    }

    /** Brings the queue up to date, which cannot be done while a pass walks it. */
    void tidyQueue() {
        for (int i = 0; i < finished; i++) {
            state.dequeue(allStarted[i]);
        }
        finished = 0;
        if (!toRequeue.isEmpty()) {
            toRequeue.forEach(state::requeue);
            toRequeue.clear();
        }
    }

    /** Starts the jobs whose kept promise is for this second. */
    void startDue(PassListener listener) {
        for (Promises.Promise promise = state.promises.takeDue(state.now());
                promise != null;
                promise = state.promises.takeDue(state.now())) {
            QueueEntry entry = placeOf(promise);
            // Licences and limits are not planned, so they may have been used up since the promise was made.
            Reason gate = entry.obstacle(state);
            Reason obstacle = gate != null ? gate : entry.objection(state, promise.booking());
            if (obstacle == null) {
                start(entry, promise.booking(), listener);
                tidyQueue();
            } else {
                listener.skipped(entry, obstacle, Times.NONE);
                state.recheck = state.now() + 1;
            }
        }
    }

    private QueueEntry placeOf(Promises.Promise promise) {
        for (QueueEntry entry : state.queue()) {
            if (entry.job == promise.job() && entry.option == promise.option()) {
                return entry;
            }
        }
        throw new IllegalStateException("a promise outlived its job's place in the queue");
    }

    /** Whether an eligible job ahead of this one is left waiting for some of the same nodes. */
    private boolean overtakes(QueueEntry starter) {
        List<QueueEntry> queue = state.queue();
        for (int place = 0; queue.get(place).job != starter.job; place++) {
            QueueEntry ahead = queue.get(place);
            if (state.waitingTasks(ahead.job) > dueNow(ahead.job)
                    && state.setup.compete(ahead.request, starter.request)
                    && ahead.request.reservation() == null
                    && ahead.obstacle(state) == null) {
                return true;
            }
        }
        return false;
    }

    private long dueNow(int job) {
        int due = 0;
        for (int i = 0; i < state.promises.count(job); i++) {
            due += state.promises.of(job).get(i).booking().start() <= state.now() ? 1 : 0;
        }
        return due;
    }
}

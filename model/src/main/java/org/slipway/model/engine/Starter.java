package org.slipway.model.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.slipway.model.engine.availability.Booking;
import org.slipway.model.time.Times;

/** Starts the tasks that a pass has found room for, and says which of them were backfilled. */
final class Starter {
    private final Setup setup;
    private final SchedulerState state;
    private final Eligibility eligibility;
    private final Consumer<RunningTask> record;
    private final List<Integer> allStarted = new ArrayList<>();

    /** {@code record} hears of every start, and of a task again when preemption ends it early. */
    Starter(Setup setup, SchedulerState state, Consumer<RunningTask> record) {
        this.setup = setup;
        this.state = state;
        this.record = record;
        eligibility = new Eligibility(setup, state);
    }

    void start(QueueEntry entry, Booking booking, PassListener listener) {
        RunningTask task = state.start(entry, booking, overtakes(entry));
        if (state.waitingTasks(entry.job) == 0) {
            allStarted.add(entry.job);
        }
        if (setup.links.anyWaitsForStart() || state.setbacks.anySurplus()) {
            state.recheck = state.now() + 1;
        }
        record.accept(task);
        listener.started(entry, task);
    }

    void stop(RunningTask task, boolean requeue, PassListener listener) {
        record.accept(state.stop(task, requeue));
        state.recheck = state.now() + 1;
        listener.preempted(task);
    }

    /** Brings the queue up to date, which cannot be done while a pass walks it. */
    void tidyQueue() {
        for (int i = 0; i < allStarted.size(); i++) {
            state.dequeue(allStarted.get(i));
        }
        allStarted.clear();
        state.requeuePreempted();
    }

    /** Starts the jobs whose kept promise is for this second. Returns whether a promise was given up instead. */
    boolean startDue(PassListener listener) {
        boolean gaveUp = false;
        while (state.kept != null && state.kept.nextStart() <= state.now()) {
            KeptPromises.Promise promise = state.kept.takeFirst();
            QueueEntry entry = placeOf(promise);
            // Licences and limits are not planned, so they may have been used up since the promise was made.
            Reason gate = eligibility.check(entry);
            Reason obstacle = gate != null ? gate : eligibility.overLimit(entry, promise.booking());
            if (obstacle == null) {
                start(entry, promise.booking(), listener);
                tidyQueue();
            } else {
                listener.skipped(entry, obstacle, Times.NONE);
                gaveUp = true;
            }
        }
        return gaveUp;
    }

    private QueueEntry placeOf(KeptPromises.Promise promise) {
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
                    && setup.compete(ahead.ask, starter.ask)
                    && ahead.ask.reservation() == null
                    && eligibility.check(ahead) == null) {
                return true;
            }
        }
        return false;
    }

    private long dueNow(int job) {
        int due = 0;
        for (int i = 0; state.kept != null && i < state.kept.count(job); i++) {
            due += state.kept.of(job).get(i).booking().start() <= state.now() ? 1 : 0;
        }
        return due;
    }
}

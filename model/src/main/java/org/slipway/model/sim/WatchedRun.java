package org.slipway.model.sim;

import org.jspecify.annotations.Nullable;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.PassListener;
import org.slipway.model.sched.PendingDetail;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.SearchResult;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Rank;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.sched.queue.Tasks;
import org.slipway.model.schedulers.Schedulers;
import org.slipway.model.time.Times;

/** Makes a run for a watcher, a step at a time. It is the same run as a {@link Simulator}'s, and keeps nothing of it. */
public final class WatchedRun {
    private final Epochs epochs;
    private final EventLoop loop;
    private int started;
    private boolean begun;

    public WatchedRun(Scenario scenario) {
        epochs = new Epochs(scenario, Schedulers::of);
        loop = new EventLoop(epochs, epochs.initial(), (task, end) -> started++, false);
    }

    public Tasks tasks() {
        return epochs.tasks();
    }

    /** The snapshot with the scenario's edits applied. */
    public Snapshot snapshot() {
        return epochs.scenario.edited();
    }

    public boolean onCounts() {
        return epochs.onCounts;
    }

    public boolean finished() {
        return begun && loop.nextEvent() == Times.FOREVER;
    }

    /** Handles the snapshot's own second, or else the next at which anything happens. Pass the same watcher each time. */
    public void step(Watcher watcher) {
        Relay relay = new Relay(watcher);
        if (begun) {
            loop.step(relay);
        } else {
            begun = true;
            loop.state().running().forEach(task -> watcher.wasRunning(task.slot()));
            loop.plan(relay);
        }
        watcher.settled(now(), loop.nextEvent(), loop.state().setup.snapshot.cluster());
    }

    public void finish(Watcher watcher) {
        while (!finished()) {
            step(watcher);
        }
    }

    private long now() {
        return loop.state().now();
    }

    /** The share of the tasks that have started. */
    public double progress() {
        return Math.min(1, (double) started / Math.max(1, tasks().count()));
    }

    private record Place(int job, Rank rank, Demand demand) implements Watcher.Place {
        Place(QueueEntry entry) {
            this(entry.job, entry.rank(), entry.request.demand());
        }
    }

    private final class Relay implements PassListener {
        private final Watcher watcher;
        private @Nullable Booking found;

        Relay(Watcher watcher) {
            this.watcher = watcher;
        }

        @Override
        public Interest interest() {
            return watcher.wantsMore() ? Interest.EVERY_JOB : Interest.PROMISES;
        }

        @Override
        public void passBegins(boolean planning) {
            watcher.passBegins(planning);
        }

        @Override
        public void searched(QueueEntry entry, SearchResult search) {
            found = search.booking();
        }

        @Override
        public void started(QueueEntry entry, RunningTask task) {
            watcher.started(new Place(entry), task.slot());
        }

        @Override
        public void preempted(RunningTask task) {
            ended(task);
        }

        @Override
        public void ended(RunningTask task) {
            watcher.ended(task.slot(), now());
        }

        @Override
        public void overran(RunningTask task) {
            watcher.overran(task.slot());
        }

        @Override
        public void promised(QueueEntry entry, Booking booking) {
            watcher.promised(new Place(entry), Plan.Slot.of(entry.job, -1, booking, false));
        }

        @Override
        public void skipped(QueueEntry entry, Reason reason, long estimate) {
            watcher.skipped(new Place(entry), reason, () -> PendingDetail.of(entry, reason, found, loop.state()));
        }
    }
}

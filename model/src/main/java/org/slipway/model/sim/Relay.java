package org.slipway.model.sim;

import org.jspecify.annotations.Nullable;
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

/** Tells a watcher what the passes of a run decide. */
final class Relay implements PassListener {
    private record Place(int job, Rank rank, Demand demand) implements Watcher.Place {
        Place(QueueEntry entry) {
            this(entry.job, entry.rank(), entry.request.demand());
        }
    }

    private final Watcher watcher;
    private final EventLoop loop;
    private @Nullable Booking found;

    Relay(Watcher watcher, EventLoop loop) {
        this.watcher = watcher;
        this.loop = loop;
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
        watcher.ended(task.slot(), loop.state().now());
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
        // For a watcher that wants no more, the pass leaps over such jobs, unless another does want them.
        if (watcher.wantsMore()) {
            watcher.skipped(new Place(entry), reason, () -> PendingDetail.of(entry, reason, found, loop.state()));
        }
    }
}

package org.slipway.model.engine;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slipway.model.engine.priority.Usage;

/**
 * The scheduler's whole state between two seconds, from which a run can be taken up again.
 *
 * @param arrived how many jobs have been submitted
 *
 * @param nextBackfill when a periodic pass is due, or {@link Times#FOREVER} while nothing has changed since the last
 * @param recheck when to look again at jobs that waited for another's start, or {@link Times#FOREVER}
 */
record Checkpoint(
        long now,
        int arrived,
        List<Queued> queue,
        List<RunningTask> running,
        List<KeptPromises.Promise> promises,
        long nextBackfill,
        long recheck,
        Usage.@Nullable Saved shares,
        Map<Integer, Setbacks.Setback> setbacks) {

    /** A waiting job; {@code requeued} are those of its tasks that were preempted. */
    record Queued(int job, int waitingTasks, List<Integer> requeued) {}

    int weight() {
        return queue.size() + running.size() + promises.size() + (shares == null ? 0 : shares.usage().length);
    }
}

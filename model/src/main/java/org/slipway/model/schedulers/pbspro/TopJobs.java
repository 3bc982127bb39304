package org.slipway.model.schedulers.pbspro;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.sched.PassBudget;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.SchedulerState;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.workload.JobArray;

/**
 * Counts top jobs against their queue's depth, or else the server's. An array takes one place, even where its subjobs are
 * listed one by one. A job in a reservation takes none.
 */
final class TopJobs extends PassBudget {
    private final Set<String> arrays = new HashSet<>();
    private final boolean onePerArray;
    private final Map<String, Long> leftInQueue;
    private long leftOnServer;
    private long count;

    TopJobs(Policy policy) {
        super(policy.get(Settings.JOBS_TESTED));
        onePerArray = policy.get(Settings.ARRAY_PROMISES) == 1;
        leftInQueue = new HashMap<>(policy.get(PbsProSettings.QUEUE_DEPTHS).byQueue());
        leftOnServer = policy.get(Settings.DEPTH);
    }

    @Override
    protected @Nullable Reason withholdsPromise(QueueEntry entry, SchedulerState state) {
        JobArray array = entry.record.array();
        boolean placed = array != null && arrays.contains(array.parent());
        // Without any depth of a queue's own, the stage keeps the count, and has its own reasons.
        boolean full = !leftInQueue.isEmpty() && leftInQueue.getOrDefault(entry.partition.name(), leftOnServer) <= 0;
        return placed || full || entry.request.reservation() != null ? Reason.DEPTH : null;
    }

    @Override
    protected void countPromise(QueueEntry entry) {
        count++;
        if (leftInQueue.computeIfPresent(entry.partition.name(), (queue, left) -> left - 1) == null) {
            leftOnServer--;
        }
        JobArray array = entry.record.array();
        if (array != null && onePerArray) {
            arrays.add(array.parent());
        }
    }

    long count() {
        return count;
    }
}

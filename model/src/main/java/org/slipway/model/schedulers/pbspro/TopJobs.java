package org.slipway.model.schedulers.pbspro;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.sched.PassBudget;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.SchedulerState;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.workload.JobArray;

/** An array takes one place among the top jobs, even where its subjobs are listed one by one. A job in a reservation takes none. */
final class TopJobs extends PassBudget {
    private final Set<String> arrays = new HashSet<>();
    private final boolean onePerArray;
    private long count;

    TopJobs(Policy policy) {
        super(policy.get(Settings.JOBS_TESTED));
        onePerArray = policy.get(Settings.ARRAY_PROMISES) == 1;
    }

    @Override
    protected @Nullable Reason withholdsPromise(QueueEntry entry, SchedulerState state) {
        JobArray array = entry.record.array();
        boolean placed = array != null && arrays.contains(array.parent());
        return placed || entry.request.reservation() != null ? Reason.DEPTH : null;
    }

    @Override
    protected void countPromise(QueueEntry entry) {
        count++;
        JobArray array = entry.record.array();
        if (array != null && onePerArray) {
            arrays.add(array.parent());
        }
    }

    long count() {
        return count;
    }
}

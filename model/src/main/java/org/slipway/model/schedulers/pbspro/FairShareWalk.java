package org.slipway.model.schedulers.pbspro;

import java.util.ArrayList;
import java.util.List;
import org.slipway.model.sched.Pass;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.QueueWalk;
import org.slipway.model.sched.SchedulerState;

/** A cycle charges each job that it starts or plans for all that it asks, and then sorts the rest again. */
record FairShareWalk(JobOrder order) implements QueueWalk {
    @Override
    public void walk(Pass pass) {
        SchedulerState state = pass.state();
        FairShareUsage usage = ((FairShareUsage) state.usage()).copy();
        TopJobs topJobs = (TopJobs) pass.budget();
        List<QueueEntry> left = new ArrayList<>(state.queue());
        for (int place = 0; place < left.size(); place++) {
            QueueEntry entry = left.get(place);
            long before = topJobs.count() - state.waitingTasks(entry.job);
            pass.consider(entry);
            long placed = topJobs.count() - state.waitingTasks(entry.job) - before;
            double charge = placed == 0 ? 0 : placed * order.chargeInAdvance(entry.record, entry.partition);
            if (charge > 0) {
                usage.charge(entry.record.owner(), charge);
                left.subList(place + 1, left.size()).sort(order.comparator(state, usage));
            }
        }
    }
}

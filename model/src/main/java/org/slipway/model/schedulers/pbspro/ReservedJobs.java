package org.slipway.model.schedulers.pbspro;

import org.jspecify.annotations.Nullable;
import org.slipway.model.sched.Gate;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.SchedulerState;
import org.slipway.model.sched.Setup;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.workload.Job;

/** A reservation's queue is started only when the reservation begins, and runs no job outside it. */
final class ReservedJobs implements Gate {
    @Override
    public boolean concerns(Job job, SearchRequest request, Setup setup) {
        String queue = setup.partition(request).name();
        return request.reservation() != null
                || setup.snapshot.reservations().stream()
                        .anyMatch(one -> one.name().equals(queue));
    }

    @Override
    public @Nullable Reason beforeSearch(QueueEntry entry, SchedulerState state) {
        return entry.request.reservation() == null || entry.request.opens(state.now()) > state.now()
                ? Reason.RESERVATION
                : null;
    }
}

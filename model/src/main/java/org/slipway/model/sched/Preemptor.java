package org.slipway.model.sched;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.slipway.model.cluster.Partition;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.SearchResult;
import org.slipway.model.sched.queue.RunningTask;

/** Lets a job look past the running jobs that it may preempt, and picks those that must go for it to start. */
final class Preemptor {
    private final Setup setup;
    private final SchedulerState state;
    private final PreemptionRule rule;
    private final boolean preempts;

    Preemptor(SchedulerState state) {
        setup = state.setup;
        rule = setup.scheduler.preemption;
        preempts = !rule.equals(PreemptionRule.NONE);
        this.state = state;
    }

    boolean mayPreempt(QueueEntry entry) {
        return preempts && rule.mayPreemptAny(entry.record, entry.partition);
    }

    /** The lowest rank first, and within it the jobs with the fewest nodes. */
    private List<RunningTask> candidates(QueueEntry entry) {
        Partition own = entry.partition;
        return state.running().stream()
                .filter(task -> rule.mayPreempt(entry.record, own, setup.tasks.job(task.job()), task.partition())
                        && task.booking().allocation().nodes().intersects(own.nodes()))
                .sorted(Comparator.<RunningTask>comparingLong(
                                task -> rule.rank(setup.tasks.job(task.job()), task.partition()))
                        .thenComparingInt(
                                task -> task.booking().allocation().nodes().size()))
                .toList();
    }

    /** Searches as if every job that this one may preempt were gone. */
    SearchResult lookingPast(QueueEntry entry, Supplier<SearchResult> search) {
        return state.without(candidates(entry), search);
    }

    /** The tasks that must go for a booking that {@link #lookingPast} found for now. Those that still fit stay. */
    List<RunningTask> victims(QueueEntry entry, Booking booking) {
        List<RunningTask> inTheWay = new ArrayList<>(candidates(entry).stream()
                .filter(task -> task.booking().allocation().meets(booking.allocation()))
                .toList());
        List<RunningTask> staying = new ArrayList<>(state.running());
        staying.removeAll(inTheWay);
        for (int i = inTheWay.size() - 1; i >= 0; i--) {
            staying.add(inTheWay.get(i));
            if (setup.context.blocks() == null && setup.fitsBeside(booking, staying)) {
                inTheWay.remove(i);
            } else {
                staying.remove(staying.size() - 1);
            }
        }
        return inTheWay;
    }
}

package org.slipway.model.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.Resource;
import org.slipway.model.engine.availability.Booking;
import org.slipway.model.engine.availability.SearchResult;
import org.slipway.model.policy.Settings;

/** Lets a job look past the running jobs that it may preempt, and picks those that must go for it to start. */
final class Preemptor {
    private final Setup setup;
    private final SchedulerState state;

    Preemptor(Setup setup, SchedulerState state) {
        this.setup = setup;
        this.state = state;
    }

    boolean mayPreempt(QueueEntry entry) {
        return setup.preempts && setup.preemption.mayPreemptAny(entry.record, setup.partition(entry.ask));
    }

    /** The lowest tier or QOS first, and within it the jobs with the fewest nodes. */
    private List<RunningTask> candidates(QueueEntry entry) {
        Partition own = setup.partition(entry.ask);
        return state.running().stream()
                .filter(task ->
                        setup.preemption.mayPreempt(entry.record, own, setup.tasks.job(task.job()), task.partition())
                                && task.booking().allocation().nodes().intersects(own.nodes()))
                .sorted(Comparator.<RunningTask>comparingLong(
                                task -> setup.preemption.rank(setup.tasks.job(task.job()), task.partition()))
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
            if (setup.blocks == null && fitsBeside(booking, staying)) {
                inTheWay.remove(i);
            } else {
                staying.remove(staying.size() - 1);
            }
        }
        return inTheWay;
    }

    boolean fitsBeside(Booking booking, List<RunningTask> others) {
        return booking.allocation().nodes().stream()
                .allMatch(node -> Stream.of(Resource.values())
                        .filter(resource -> resource != Resource.MEMORY || setup.policy.get(Settings.TRACK_MEMORY))
                        .allMatch(resource -> resource.of(booking.allocation().on(node))
                                        + others.stream()
                                                .mapToLong(task -> resource.of(task.booking()
                                                        .allocation()
                                                        .on(node)))
                                                .sum()
                                <= resource.of(
                                        setup.snapshot.cluster().node(node).size())));
    }
}

package org.slipway.model.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.Resource;
import org.slipway.model.engine.availability.Booking;
import org.slipway.model.engine.availability.Search;
import org.slipway.model.policy.Settings;

/** Lets a job look past the running jobs that it may preempt, and picks those that must go for it to start. */
final class Preemptor {
    private final Setup setup;
    private final SchedulerState state;

    Preemptor(Setup setup, SchedulerState state) {
        this.setup = setup;
        this.state = state;
    }

    boolean mayPreempt(Waiting waiting) {
        return setup.preempts && setup.preemption.mayPreemptAny(waiting.record, setup.partition(waiting.ask));
    }

    /** The lowest tier or QOS first, and within it the jobs with the fewest nodes. */
    private List<Started> candidates(Waiting waiting) {
        Partition own = setup.partition(waiting.ask);
        return state.running().stream()
                .filter(task ->
                        setup.preemption.mayPreempt(waiting.record, own, setup.tasks.job(task.job()), task.partition())
                                && task.booking().allocation().nodes().intersects(own.nodes()))
                .sorted(Comparator.<Started>comparingLong(
                                task -> setup.preemption.rank(setup.tasks.job(task.job()), task.partition()))
                        .thenComparingInt(
                                task -> task.booking().allocation().nodes().size()))
                .toList();
    }

    /** Searches as if every job that this one may preempt were gone. */
    Search lookingPast(Waiting waiting, Supplier<Search> search) {
        return state.without(candidates(waiting), search);
    }

    /** The tasks that must go for a booking that {@link #lookingPast} found for now. Those that still fit stay. */
    List<Started> victims(Waiting waiting, Booking booking) {
        List<Started> inTheWay = new ArrayList<>(candidates(waiting).stream()
                .filter(task -> task.booking().allocation().meets(booking.allocation()))
                .toList());
        List<Started> staying = new ArrayList<>(state.running());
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

    boolean fitsBeside(Booking booking, List<Started> others) {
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

package org.slipway.views.drawing.gantt;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.resource.Resource;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Group;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Veil;

/** What the chart derives from a moment, each part on first use, so that scrolling does not walk the queue. */
final class PlanSummary {
    /** So many of a forecast's next starts are looked at for tiles. */
    private static final int NEXT_STARTS = 6000;

    private record Key(Group group, Resource measure, Colouring.By by, Outlook outlook, Veil veil, long shortest) {}

    private final Moment moment;
    private final List<Plan.Slot> slots;
    private final NodeSpans slotSpans;
    private final NodeSpans runningSpans;
    private final boolean anySuspended;
    private final Map<Key, Ahead> bands = new ConcurrentHashMap<>();

    PlanSummary(Moment moment) {
        this.moment = moment;
        slots = moment.plan()
                .slots()
                .sorted(Comparator.comparingLong(Plan.Slot::start))
                .toList();
        List<Plan.Slot> running = moment.plan().running();
        slotSpans = new NodeSpans(slots.size(), i -> slots.get(i).nodes());
        runningSpans = new NodeSpans(running.size(), i -> running.get(i).nodes());
        anySuspended = running.stream().anyMatch(slot -> slot.tenure().suspended());
    }

    boolean anySuspended() {
        return anySuspended;
    }

    boolean isOf(Moment other) {
        return moment.equals(other);
    }

    /** The starts and promises on a group's nodes, in order of start. */
    Stream<Plan.Slot> slotsIn(Group group, Veil veil) {
        return IntStream.of(slotSpans.on(group.nodes()))
                .mapToObj(slots::get)
                .filter(slot -> slot.start() <= moment.at() || !veil.hides(moment.job(slot.job())));
    }

    /** No task that lasts less than {@code shortest} seconds gets a tile. */
    Ahead band(Chart chart, Group group, long shortest) {
        return bands.computeIfAbsent(
                new Key(group, chart.measure(group), chart.colours(), chart.outlook(), chart.veil(), shortest),
                key -> ahead(chart, group, key.measure(), shortest));
    }

    private Ahead ahead(Chart chart, Group group, Resource measure, long shortest) {
        Ahead.Builder ahead = new Ahead.Builder(chart, group, measure, shortest);
        int next = shortest == Times.FOREVER ? 0 : NEXT_STARTS;
        (chart.forecasts() ? forecast(chart, group, next) : planned(chart, group)).forEach(ahead::add);
        return ahead.build();
    }

    private List<Plan.Slot> planned(Chart chart, Group group) {
        Stream<Plan.Slot> running = IntStream.of(runningSpans.on(group.nodes()))
                .mapToObj(moment.plan().running()::get);
        return Stream.concat(running, slotsIn(group, chart.veil())).toList();
    }

    /** The tasks that are under way and the next to start, as the run has them. */
    private List<Plan.Slot> forecast(Chart chart, Group group, int next) {
        Run run = moment.run();
        IntStream underWay = moment.plan()
                .underWay()
                .mapToInt(Plan.Slot::task)
                .filter(task ->
                        moment.started(task) && run.allocation(task).nodes().intersects(group.nodes()));
        return IntStream.concat(
                        underWay,
                        chart.summary().startingAfter(group, moment.at()).limit(next))
                .mapToObj(task -> new Plan.Slot(
                        run.tasks().jobOf(task),
                        task,
                        run.start(task),
                        run.end(task),
                        run.allocation(task),
                        run.backfilled(task)))
                .toList();
    }
}

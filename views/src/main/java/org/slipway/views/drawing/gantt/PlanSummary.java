package org.slipway.views.drawing.gantt;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.NodeUse;
import org.slipway.model.resource.Resource;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Group;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Veil;
import org.slipway.views.drawing.gantt.Tiles.Tile;

/** What the chart derives from a moment, each part on first use, so that scrolling does not walk the queue. */
final class PlanSummary {
    /** So many of a forecast's next starts are looked at for tiles. */
    private static final int NEXT_STARTS = 6000;

    /**
     * What a group holds from the playhead on.
     *
     * @param layers in a forecast only the tasks that are under way, since the run's own curves have the rest
     * @param kept nodes that promises keep whole, beyond the share that their jobs asked for
     */
    record Ahead(long capacity, Map<Layer, UseCurve> layers, UseCurve kept, List<Tile> tiles) {}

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
        boolean tiled = shortest != Times.FOREVER;
        long capacity = moment.cluster().total(measure, group.nodes());
        Map<Layer, UseCurve.Builder> builders = new TreeMap<>();
        UseCurve.Builder kept = new UseCurve.Builder();
        UseCurve.Builder underWay = new UseCurve.Builder();
        UseCurve.Builder all = new UseCurve.Builder();
        List<Tile> coming = new ArrayList<>();
        Colouring colouring = chart.colouring();
        for (Plan.Slot slot :
                chart.forecasts() ? forecast(chart, group, tiled ? NEXT_STARTS : 0) : planned(chart, group)) {
            double amount = slot.tenure().suspended() && measure == Resource.CORES
                    ? 0
                    : NodeUse.taken(slot.allocation(), measure, group.nodes(), moment.cluster());
            boolean later = slot.start() > moment.at();
            all.add(slot.start(), slot.end(), amount);
            if (!later) {
                underWay.add(slot.start(), slot.end(), amount);
            } else if (slot.end() - slot.start() >= shortest && Tiles.thickEnough(amount, capacity)) {
                coming.add(new Tile(slot.task(), slot.start(), slot.end(), 0, amount));
            }
            if (!later || !chart.forecasts()) {
                Layer layer = new Layer(chart.mark(slot), colouring.category(moment.job(slot.job())));
                builders.computeIfAbsent(layer, key -> new UseCurve.Builder()).add(slot.start(), slot.end(), amount);
            }
            if (later && !chart.forecasts() && moment.plan().wholeNodes()) {
                NodeSet own = slot.nodes().intersection(group.nodes());
                kept.add(slot.start(), slot.end(), moment.cluster().total(measure, own) - amount);
            }
        }
        Map<Layer, UseCurve> layers = new HashMap<>();
        builders.forEach((layer, builder) -> layers.put(layer, builder.build()));

        List<Tile> tiles =
                coming.isEmpty() ? List.of() : Tiles.pack(coming, underWay.build(), all.build(), (double) capacity);
        return new Ahead(capacity, layers, kept.build(), tiles);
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

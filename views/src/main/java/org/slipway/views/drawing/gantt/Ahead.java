package org.slipway.views.drawing.gantt;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.NodeUse;
import org.slipway.model.resource.Resource;
import org.slipway.model.sched.queue.Plan;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Group;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.gantt.Tiles.Tile;

/**
 * What a group holds from the playhead on.
 *
 * @param layers in a forecast only the tasks that are under way, since the run's own curves have the rest
 * @param kept nodes that promises keep whole, beyond the share that their jobs asked for
 */
record Ahead(long capacity, Map<Layer, UseCurve> layers, UseCurve kept, List<Tile> tiles) {

    /** Collects the group's slots. No task that lasts less than {@code shortest} seconds gets a tile. */
    static final class Builder {
        private final Chart chart;
        private final Moment moment;
        private final Colouring colouring;
        private final NodeSet nodes;
        private final Resource measure;
        private final long shortest;
        private final long capacity;

        private final Map<Layer, UseCurve.Builder> layers = new TreeMap<>();
        private final UseCurve.Builder kept = new UseCurve.Builder();
        private final UseCurve.Builder underWay = new UseCurve.Builder();
        private final UseCurve.Builder all = new UseCurve.Builder();
        private final List<Tile> coming = new ArrayList<>();

        Builder(Chart chart, Group group, Resource measure, long shortest) {
            this.chart = chart;
            this.measure = measure;
            this.shortest = shortest;
            moment = chart.moment();
            colouring = chart.colouring();
            nodes = group.nodes();
            capacity = moment.cluster().total(measure, nodes);
        }

        void add(Plan.Slot slot) {
            double amount = slot.tenure().suspended() && measure == Resource.CORES
                    ? 0
                    : NodeUse.taken(slot.allocation(), measure, nodes, moment.cluster());
            boolean later = slot.start() > moment.at();
            all.add(slot.start(), slot.end(), amount);
            if (!later) {
                underWay.add(slot.start(), slot.end(), amount);
            } else if (slot.end() - slot.start() >= shortest && Tiles.thickEnough(amount, capacity)) {
                coming.add(new Tile(slot.task(), slot.start(), slot.end(), 0, amount));
            }
            if (!later || !chart.forecasts()) {
                Layer layer = new Layer(chart.mark(slot), colouring.category(moment.job(slot.job())));
                layers.computeIfAbsent(layer, key -> new UseCurve.Builder()).add(slot.start(), slot.end(), amount);
            }
            if (later && !chart.forecasts() && moment.plan().wholeNodes()) {
                NodeSet own = slot.nodes().intersection(nodes);
                kept.add(slot.start(), slot.end(), moment.cluster().total(measure, own) - amount);
            }
        }

        Ahead build() {
            Map<Layer, UseCurve> curves = new HashMap<>();
            layers.forEach((layer, builder) -> curves.put(layer, builder.build()));
            List<Tile> tiles =
                    coming.isEmpty() ? List.of() : Tiles.pack(coming, underWay.build(), all.build(), (double) capacity);
            return new Ahead(capacity, curves, kept.build(), tiles);
        }
    }
}

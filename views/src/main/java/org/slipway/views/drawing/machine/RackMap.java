package org.slipway.views.drawing.machine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.resource.Resource;
import org.slipway.model.sched.queue.Plan;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Legend;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Spotlight;
import org.slipway.views.drawing.Surface;

/** An ordinary cluster from the front: a cell for each node, filled by what holds its cores, in the grid's colours. */
public final class RackMap {
    private static final double MARGIN = 10;
    /** Lower cells have one colour each, and are painted as pixels. */
    private static final int LEAST_DIVIDED = 6;

    private static final int LEAST_NAMED = 13;

    private final NodeStates states;
    private final Cluster cluster;
    private final Tints tints;
    private final Palette palette;
    private final Rect bounds;
    private final Legend legend;

    /** The surface is only asked how wide texts are. */
    public RackMap(
            Surface surface,
            NodeStates states,
            Colouring.By by,
            Shading shading,
            Spotlight spotlight,
            Palette palette,
            Rect bounds) {
        this.states = states;
        this.palette = palette;
        this.bounds = bounds;
        cluster = states.moment().cluster();
        tints = new Tints(states.moment(), by, shading, spotlight, palette);
        List<Legend.Key> keys = new ArrayList<>(tints.keys(false));
        if (tints.out.stream().anyMatch(node -> !states.tasks(node).isEmpty())) {
            keys.add(new Legend.Key("Draining", (on, rect) -> on.outline(rect, palette.outage(), 2, false)));
        }
        legend = new Legend(surface, keys, bounds.width() - 2 * MARGIN);
    }

    /** What is left for a {@link RackPlan}. */
    public Rect room() {
        return Rect.between(MARGIN, MARGIN / 2, bounds.right() - MARGIN, bounds.bottom() - legend.height() - MARGIN);
    }

    public void paint(Surface surface, RackPlan plan) {
        surface.fill(bounds, palette.background());
        for (RackPlan.Rack rack : plan.racks()) {
            Rect place = rack.place();
            surface.text(
                    surface.fitted(rack.label(), place.width() + 4, Surface.Type.SMALL),
                    place.x(),
                    place.y() - RackPlan.HEADING / 2.0,
                    palette.muted(),
                    Surface.Type.SMALL);
            if (plan.cellHeight() < LEAST_DIVIDED || plan.each() > 1) {
                surface.pixels(pixels(rack, plan), rack.columns(), place);
            } else {
                IntStream.of(rack.nodes()).forEach(node -> paintCell(surface, node, plan.cell(node)));
            }
        }
        int chosen = tints.spotlight.selection().node();
        if (chosen >= 0) {
            mark(surface, plan, chosen);
        }
        legend.paint(surface, MARGIN, bounds.bottom() - legend.height() - 2, palette);
    }

    /** Rings a node, widely enough to be found however small it is. */
    public void mark(Surface surface, RackPlan plan, int node) {
        Rect cell = plan.cell(node);
        surface.outline(
                new Rect(cell.x(), cell.y(), Math.max(1, cell.width() - 1), Math.max(1, cell.height() - 1))
                        .inset(cell.height() < LEAST_DIVIDED ? -5 : -2),
                palette.text(),
                2,
                false);
    }

    private int[] pixels(RackPlan.Rack rack, RackPlan plan) {
        int[] argb = new int[rack.columns() * plan.rows()];
        for (int position = 0; position < rack.nodes().length; position++) {
            int node = rack.nodes()[position];
            int cell = position / plan.each();
            // Of the nodes that share a cell the first is shown, unless another is out of service.
            if (position % plan.each() == 0 || tints.out.contains(node)) {
                argb[cell % plan.rows() * rack.columns() + cell / plan.rows()] =
                        oneColour(node).argb();
            }
        }
        return argb;
    }

    /** A node that is partly in use is paler. */
    private Colour oneColour(int node) {
        NodeSet only = NodeSet.range(node, node + 1);
        List<Plan.Slot> tasks = states.tasks(node);
        if (tasks.isEmpty() || tints.out.contains(node)) {
            return tints.free(only, Wiring.ALL_PARTS);
        }
        Colour held = tints.held(tasks.get(0), only, Wiring.ALL_PARTS);
        return states.state(node) == NodeState.MIXED ? held.mixed(palette.idle(), 0.45) : held;
    }

    private void paintCell(Surface surface, int node, Rect whole) {
        Rect cell = new Rect(whole.x(), whole.y(), whole.width() - 1, whole.height() - 1);
        NodeSet only = NodeSet.range(node, node + 1);
        Map<Colour, Long> parts = new LinkedHashMap<>();
        states.tasks(node).stream()
                .sorted(Comparator.comparing(Plan.Slot::backfilled))
                .forEach(slot -> parts.merge(
                        tints.held(slot, only, Wiring.ALL_PARTS),
                        (long) slot.allocation().on(node).cores(),
                        Long::sum));
        long held = parts.values().stream().mapToLong(cores -> cores).sum();
        long size = Math.max(held, cluster.node(node).size().cores());
        parts.merge(tints.free(only, Wiring.ALL_PARTS), size - held, Long::sum);
        long used = 0;
        String name = cluster.node(node).name();
        boolean named = whole.height() >= LEAST_NAMED && surface.width(name, Surface.Type.SMALL) + 6 <= cell.width();
        List<Map.Entry<Rect, Colour>> pieces = new ArrayList<>();
        for (Map.Entry<Colour, Long> part : parts.entrySet()) {
            double from = Math.rint(cell.width() * used / size);
            used += part.getValue();
            Rect piece =
                    new Rect(cell.x() + from, cell.y(), Math.rint(cell.width() * used / size) - from, cell.height());
            if (piece.width() > 0) {
                surface.fill(piece, part.getKey());
                pieces.add(Map.entry(piece, part.getKey()));
            }
        }
        if (states.state(node).outOfService() && held > 0) {
            surface.outline(cell, palette.outage(), 2, false);
        }
        if (named) {
            write(surface, name, cell.x() + 4, pieces);
            paintFreeGpus(
                    surface,
                    node,
                    Rect.between(
                            cell.x() + surface.width(name, Surface.Type.SMALL) + 14,
                            cell.y(),
                            cell.right() - 4,
                            cell.bottom()),
                    pieces);
        }
    }

    /** A cell is filled by its cores, which says nothing of these. */
    private void paintFreeGpus(Surface surface, int node, Rect room, List<Map.Entry<Rect, Colour>> pieces) {
        long free = cluster.node(node).size().gpus() == 0 ? 0 : states.free(node, Resource.GPUS);
        String text = Resource.GPUS.describe(free) + " free";
        if (free > 0 && surface.width(text, Surface.Type.SMALL) <= room.width()) {
            write(surface, text, room.right() - surface.width(text, Surface.Type.SMALL), pieces);
        }
    }

    /** Each part of a text is in the ink that reads on what lies under it. */
    private static void write(Surface surface, String text, double x, List<Map.Entry<Rect, Colour>> pieces) {
        Rect cell = pieces.get(0).getKey();
        Consumer<Colour> write =
                ground -> surface.text(text, x, cell.y() + cell.height() / 2, ground.ink(), Surface.Type.SMALL);
        if (pieces.stream().map(piece -> piece.getValue().ink()).distinct().count() == 1) {
            write.accept(pieces.get(0).getValue());
        } else {
            pieces.forEach(piece -> surface.clipped(piece.getKey(), () -> write.accept(piece.getValue())));
        }
    }
}

package org.slipway.views.drawing.gantt;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Disagreement;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.fault.Refusal;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Legend;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Plates;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.Texture;

/** Paints what the scheduler believes against what is so: phantom allocations, jobs that it misjudges, and failed starts. */
final class Illusions {
    private static final double CROSS = 5;

    /** Failed starts that are closer than this many pixels are one cross. */
    private static final double SPACING = 14;

    private final Surface surface;
    private final GanttLayout layout;
    private final Moment moment;
    private final Palette palette;
    private final Plates plates;

    Illusions(Surface surface, GanttLayout layout, Plates plates) {
        this.surface = surface;
        this.layout = layout;
        this.plates = plates;
        moment = layout.chart.moment();
        palette = layout.chart.palette();
    }

    static List<Legend.Key> keys(Moment moment, Palette palette) {
        List<Legend.Key> keys = new ArrayList<>();
        if (!moment.phantomNodes().isEmpty()) {
            keys.add(new Legend.Key("Believed taken", (surface, rect) -> paintPhantom(surface, rect, palette)));
        }
        if (!moment.unseenNodes().isEmpty()) {
            keys.add(new Legend.Key("Busier than believed", (surface, rect) -> paintUnseen(surface, rect, palette)));
        }
        if (moment.run().refusals().stream().anyMatch(refusal -> refusal.at() <= moment.at())) {
            keys.add(new Legend.Key(
                    moment.refusalLabel(),
                    (surface, rect) ->
                            paintCross(surface, rect.x() + rect.width() / 2, rect.y() + rect.height() / 2, palette)));
        }
        return keys;
    }

    void paint() {
        for (Disagreement one : moment.disagreements()) {
            Plan.Slot real = one.mismatch().real();
            Booking believed = one.mismatch().believed();
            boolean phantom = one.nodes().intersects(one.mismatch().phantomNodes());
            List<Rect> places = layout.places(
                    one.nodes(),
                    real == null ? moment.at() : real.start(),
                    real != null ? real.end() : requireNonNull(believed).end());
            places.forEach(
                    phantom
                            ? rect -> paintPhantom(surface, rect, palette)
                            : rect -> paintUnseen(surface, rect, palette));
            places.stream()
                    .filter(layout.scale.plot()::overlaps)
                    .max(Comparator.comparingDouble(Rect::height))
                    .filter(any -> !layout.chart.veil().asking())
                    .ifPresent(rect -> plates.put(
                            "believed: " + one.believed(),
                            layout.scale.edge((double) moment.at()) + 16,
                            rect.y() + (rect.height() - Plates.HEIGHT) / 2,
                            palette.background(),
                            palette.believed()));
        }
        paintRefusals();
    }

    /** The latest is named. */
    private void paintRefusals() {
        List<Refusal> refusals = moment.run().refusals();
        Map<NodeSet, Double> drawn = new HashMap<>();
        for (int i = refusals.size() - 1; i >= 0; i--) {
            Refusal refusal = refusals.get(i);
            NodeSet nodes = refusal.allocation().nodes();
            double x = layout.scale.x((double) refusal.at());
            if (refusal.at() <= moment.at()
                    && layout.scale.span().contains(refusal.at())
                    && drawn.getOrDefault(nodes, Double.MAX_VALUE) - x >= SPACING) {
                List<Rect> places = layout.places(nodes, refusal.at(), refusal.at());
                places.forEach(rect -> paintCross(surface, x, rect.y() + rect.height() / 2, palette));
                places.stream()
                        .limit(drawn.isEmpty() ? 1 : 0)
                        .forEach(rect -> plates.put(
                                moment.refusalLabel() + ": "
                                        + moment.job(refusal.job()).id(),
                                x + 16,
                                rect.y() + (rect.height() - Plates.HEIGHT) / 2,
                                palette.blocking(),
                                palette.blocking()));
                drawn.put(nodes, x);
            }
        }
    }

    private static void paintPhantom(Surface surface, Rect rect, Palette palette) {
        surface.fill(rect, palette.believed().faded(0.22));
        surface.fill(rect, palette.believed().faded(0.8), Texture.DOTS);
        surface.outline(rect, palette.believed(), 1, true);
    }

    private static void paintUnseen(Surface surface, Rect rect, Palette palette) {
        surface.outline(rect, palette.believed(), Math.min(3, rect.height() / 2), true);
    }

    private static void paintCross(Surface surface, double x, double y, Palette palette) {
        for (int pass = 0; pass < 2; pass++) {
            Colour colour = pass == 0 ? palette.background() : palette.blocking();
            surface.line(x - CROSS, y - CROSS, x + CROSS, y + CROSS, colour, 5 - 2.5 * pass, false);
            surface.line(x - CROSS, y + CROSS, x + CROSS, y - CROSS, colour, 5 - 2.5 * pass, false);
        }
    }
}

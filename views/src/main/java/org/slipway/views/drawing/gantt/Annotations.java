package org.slipway.views.drawing.gantt;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.slipway.model.explain.Words;
import org.slipway.model.explain.slips.Promised;
import org.slipway.model.explain.steps.Shadow;
import org.slipway.model.message.Phrases;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Plates;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Spotlight;
import org.slipway.views.drawing.Surface;

/** Paints what explains the plan over the bars: the window, EASY's shadow, a job's ghosts, and the starts tried for it. */
final class Annotations {
    private final LetteredSurface surface;
    private final GanttLayout layout;
    private final Moment moment;
    private final Spotlight spotlight;
    private final Palette palette;
    private final Rect plot;
    private final Plates plates;

    Annotations(LetteredSurface surface, GanttLayout layout) {
        this.surface = surface;
        this.layout = layout;
        moment = layout.chart.moment();
        spotlight = layout.chart.spotlight();
        palette = layout.chart.palette();
        plot = layout.scale.plot();
        plates = new Plates(surface, plot);
    }

    void paint() {
        if (layout.chart.forecasts()) {
            paintReach();
        } else {
            paintWindowEnd();
        }
        surface.clipped(plot, () -> {
            new Illusions(surface, layout, plates).paint();
            moment.shadow()
                    .filter(any ->
                            !layout.chart.forecasts() && !layout.chart.veil().hidesAPromise())
                    .ifPresent(this::paintShadow);
            spotlight.ghosts().forEach(this::paintGhost);
            IntStream.range(0, spotlight.attempts().size()).forEach(this::paintAttempt);
        });
    }

    /** An empty chart beyond this line is no empty machine. */
    private void paintReach() {
        long reached = Math.max(moment.run().reached(), moment.at());
        if (!moment.run().finished() && reached < layout.scale.span().to()) {
            double x = Math.max(plot.x(), layout.scale.edge((double) reached));
            surface.fill(
                    Rect.between(x, plot.y(), plot.right(), plot.bottom()),
                    palette.subtle().faded(0.8));
            surface.lineDown(plot, x, palette.muted(), 1.5, true);
            plates.put("not worked out beyond here", x, plot.y(), palette.background(), palette.muted());
        }
    }

    private void paintWindowEnd() {
        long end = moment.plan().windowEnd();
        if (end == Times.NONE) {
            return;
        }
        double from = Math.max(plot.x(), layout.scale.edge((double) moment.at()));
        double to = Math.min(plot.right(), layout.scale.edge((double) end));
        if (to > from) {
            surface.fill(Rect.between(from, plot.y() - 3, to, plot.y()), palette.promised());
        }
        if (layout.scale.span().contains(end)) {
            surface.lineDown(plot, to, palette.text().faded(0.75), 1.5, true);
            plates.put("backfill window ends", to, plot.y(), palette.promised(), palette.promised());
        }
    }

    private void paintShadow(Shadow shadow) {
        if (!layout.scale.span().contains(shadow.time())) {
            return;
        }
        double x = layout.scale.edge((double) shadow.time());
        boolean asking = layout.chart.veil().asking();
        List<Rect> spare = asking ? List.of() : layout.places(shadow.spare(), shadow.time(), Times.FOREVER);
        spare.forEach(rect -> surface.fill(rect, palette.backfilled().faded(0.14)));
        surface.lineDown(plot, x, palette.backfilled(), 2, true);
        plates.put("shadow time " + clock(shadow.time()), x, plot.y(), palette.background(), palette.backfilled());
        if (asking) {
            return;
        }
        plates.put(
                Phrases.count(shadow.spare().size()) + " spare "
                        + moment.site().nodeWord(shadow.spare().size()),
                x + 4,
                tallest(spare)
                        .map(rect -> rect.y() + (rect.height() - Plates.HEIGHT) / 2)
                        .orElse(plot.y()),
                palette.background(),
                palette.backfilled());
    }

    /** A promise whose nodes are not known is a strip along the top. */
    private void paintGhost(Promised ghost) {
        if (ghost.end() < layout.scale.span().from()
                || ghost.start() > layout.scale.span().to()) {
            return;
        }
        List<Rect> places = ghost.nodes().isEmpty()
                ? List.of(Rect.between(
                        layout.scale.edge((double) ghost.start()), plot.y() + 2,
                        layout.scale.edge((double) ghost.end()), plot.y() + 2 + Plates.HEIGHT))
                : layout.places(ghost.nodes(), ghost.start(), ghost.end());
        places.forEach(rect -> paintGhost(surface, rect, palette));
        tallest(places)
                .ifPresent(rect -> plates.put(
                        "was " + clock(ghost.start()), rect.x(), rect.y(), palette.background(), palette.promised()));
    }

    static void paintGhost(Surface surface, Rect rect, Palette palette) {
        surface.fill(rect, palette.promised().faded(0.07));
        surface.outline(rect, palette.promised().mixed(palette.text(), 0.25), Math.min(1.5, rect.height() / 2), true);
    }

    /** A numbered line where the job would have started, with an arm as long as its limit. */
    private void paintAttempt(int index) {
        long time = spotlight.attempts().get(index).time();
        if (!layout.scale.span().contains(time)) {
            return;
        }
        double x = layout.scale.edge((double) time);
        double end = layout.scale.edge(
                (double) time + moment.job(spotlight.selection().job()).shortestLimit());
        double y = plot.y() + 20 + index * (Plates.HEIGHT + 3) % Math.max(1, plot.height() - 40);
        surface.lineDown(plot, x, palette.blocking(), 1.5, false);
        surface.fill(Rect.between(x, y + 5, end + 1, y + 11), palette.background());
        surface.fill(Rect.between(x, y + 6, end, y + 10), palette.blocking());
        plates.put(Integer.toString(index + 1), x, y, palette.blocking(), palette.background());
    }

    private Optional<Rect> tallest(List<Rect> places) {
        return places.stream().filter(plot::overlaps).max(Comparator.comparingDouble(Rect::height));
    }

    private String clock(long time) {
        return new Words(moment.run()).time(time, moment.at());
    }
}

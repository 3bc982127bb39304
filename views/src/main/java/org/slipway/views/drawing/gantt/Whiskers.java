package org.slipway.views.drawing.gantt;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.slipway.model.explain.Words;
import org.slipway.model.study.Forecast;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Plates;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;

/** Paints over the forecast when waiting jobs may start: a line from P10 to P90, with a dot at P50. */
public final class Whiskers {
    /** With more, only the selected job's can be read. */
    private static final int MOST = 80;

    private Whiskers() {}

    public static void paint(Surface surface, GanttLayout layout, Forecast forecast) {
        if (!layout.chart.forecasts()) {
            return;
        }
        Moment moment = layout.chart.moment();
        Palette palette = layout.chart.palette();
        Rect plot = layout.scale.plot();
        Map<String, Forecast.Entry> entries = new HashMap<>();
        forecast.entries().stream()
                .filter(entry -> entry.p50() != Times.NONE)
                .forEach(entry -> entries.put(entry.id(), entry));
        Map<Integer, Rect> tallest = new TreeMap<>();
        layout.figures()
                .shapes()
                .forEach(
                        shape -> tallest.merge(shape.task(), shape.rect(), (a, b) -> a.height() >= b.height() ? a : b));
        int selected = layout.chart.selection().task();
        surface.clipped(plot, () -> {
            if (selected < 0 && entries.size() <= MOST) {
                tallest.forEach((task, rect) -> Optional.ofNullable(
                                entries.get(moment.run().tasks().id(task)))
                        .ifPresent(entry -> whisker(
                                surface,
                                layout,
                                entry,
                                rect.bottom() - Math.min(rect.height() / 2, 6 + task % 3 * 5))));
            }
            Forecast.Entry entry =
                    selected < 0 ? null : entries.get(moment.run().tasks().id(selected));
            Words words = new Words(moment.run());
            if (entry != null) {
                surface.fill(
                        Rect.between(x(layout, entry.p10()), plot.y(), x(layout, entry.p90()) + 1, plot.bottom()),
                        palette.believed().faded(0.16));
                whisker(surface, layout, entry, plot.bottom() - 30);
            }
            new Plates(surface, plot)
                    .put(
                            entry != null
                                    ? "P10 " + words.time(entry.p10(), moment.at()) + ", P50 "
                                            + words.time(entry.p50(), moment.at()) + ", P90 "
                                            + (entry.p90() == Times.NONE
                                                    ? "never"
                                                    : words.time(entry.p90(), moment.at()))
                                    : entries.size() <= MOST && !tallest.isEmpty()
                                            ? "Lines: the start from P10 to P90, with P50"
                                            : "Select a waiting job for its P10, P50 and P90",
                            entry == null ? plot.x() : Math.max(plot.x(), x(layout, entry.p10())),
                            plot.bottom() - Plates.HEIGHT - 2,
                            palette.background(),
                            palette.believed());
        });
    }

    private static double x(GanttLayout layout, long time) {
        return layout.scale.edge(time == Times.NONE ? Times.FOREVER : (double) time);
    }

    private static void whisker(Surface surface, GanttLayout layout, Forecast.Entry entry, double y) {
        Palette palette = layout.chart.palette();
        double from = x(layout, entry.p10());
        double to = x(layout, entry.p90());
        List<Rect> parts = List.of(
                Rect.between(from, y - 1, to, y + 1),
                new Rect(from - 1, y - 4, 2, 8),
                new Rect(to - 1, y - 4, 2, 8),
                new Rect(x(layout, entry.p50()) - 3.5, y - 3.5, 7, 7));
        parts.forEach(part -> surface.fill(part.inset(-1), palette.background()));
        parts.forEach(part -> surface.fill(part, palette.believed()));
    }
}

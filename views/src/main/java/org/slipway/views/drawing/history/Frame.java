package org.slipway.views.drawing.history;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.slipway.model.time.TimeBase;
import org.slipway.views.drawing.Legend;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.Texture;
import org.slipway.views.drawing.gantt.CalendarAxis;
import org.slipway.views.drawing.gantt.TimeScale;
import org.slipway.views.drawing.gantt.TimeSpan;

/** What the charts over time share: a calendar above the plot, a scale at its left, and a legend below. */
public final class Frame {
    private static final double MARGIN = 10;
    private static final double GUTTER = 78;

    public final TimeScale scale;
    public final Rect plot;
    private final Rect bounds;
    private final Legend legend;
    private final Palette palette;

    public Frame(Surface surface, Rect bounds, TimeSpan span, List<Legend.Key> keys, Palette palette) {
        this.bounds = bounds;
        this.palette = palette;
        legend = new Legend(surface, keys, bounds.width() - 2 * MARGIN);
        plot = Rect.between(
                GUTTER,
                CalendarAxis.HEIGHT,
                Math.max(GUTTER + 1, bounds.right() - MARGIN),
                Math.max(CalendarAxis.HEIGHT + 1, bounds.bottom() - legend.height() - 8));
        scale = new TimeScale(span, plot);
    }

    /** Paints the frame around some content. The levels are the labels at the left, by their height in pixels. */
    public void paint(Surface surface, TimeBase timeBase, String unit, Map<Double, String> levels, Runnable content) {

        CalendarAxis axis = new CalendarAxis(scale, timeBase);
        surface.fill(bounds, palette.background());
        axis.paintGrid(surface, palette);
        axis.paintLabels(surface, palette);
        List<String> lines = unit.lines().toList();
        IntStream.range(0, lines.size())
                .forEach(line ->
                        surface.text(lines.get(line), MARGIN, 9 + 12 * line, palette.text(), Surface.Type.SMALL));
        levels.forEach((y, label) -> {
            surface.fill(
                    new Rect(plot.x(), Math.rint(y), plot.width(), 1),
                    palette.grid().faded(0.55));
            surface.text(
                    label,
                    plot.x() - 6 - surface.width(label, Surface.Type.SMALL),
                    y,
                    palette.muted(),
                    Surface.Type.SMALL);
        });

        surface.clipped(plot, content);
        surface.outline(plot.inset(-1), palette.grid(), 1, false);
        legend.paint(surface, MARGIN, plot.bottom() + 5, palette);
    }

    void say(Surface surface, String text) {
        String line = surface.fitted(text, plot.width() - 8, Surface.Type.NORMAL);
        surface.text(
                line,
                plot.x() + (plot.width() - surface.width(line, Surface.Type.NORMAL)) / 2,
                plot.y() + plot.height() / 2,
                palette.muted(),
                Surface.Type.NORMAL);
    }

    void paintPlayhead(Surface surface, long playhead) {
        if (scale.span().contains(playhead)) {
            double x = scale.edge((double) playhead);
            surface.fill(new Rect(x, plot.y(), 1, plot.height()), palette.text().faded(0.6));
            surface.polygon(
                    new double[] {x - 5, x + 6, x + 0.5},
                    new double[] {plot.y(), plot.y(), plot.y() + 8},
                    palette.text(),
                    Texture.SOLID);
        }
    }
}

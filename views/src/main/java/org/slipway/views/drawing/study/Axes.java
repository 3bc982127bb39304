package org.slipway.views.drawing.study;

import java.util.List;
import java.util.Map;
import org.slipway.views.drawing.Legend;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;

/** A plot with labelled ticks on two sides, each placed by its share of the way along. */
final class Axes {
    private static final double LEFT = 72;
    private static final double TOP = 24;
    private static final double BOTTOM = 38;

    final Rect plot;
    private final Rect bounds;
    private final Legend legend;
    private final Palette palette;

    Axes(Surface surface, Rect bounds, List<Legend.Key> keys, Palette palette) {
        this.bounds = bounds;
        this.palette = palette;
        legend = new Legend(surface, keys, bounds.width() - 20);
        plot = Rect.between(
                LEFT,
                TOP,
                Math.max(LEFT + 1, bounds.right() - 28),
                Math.max(TOP + 1, bounds.bottom() - BOTTOM - legend.height()));
    }

    double x(double share) {
        return plot.x() + share * plot.width();
    }

    double y(double share) {
        return plot.bottom() - share * plot.height();
    }

    void paint(
            Surface surface, String across, Map<Double, String> acrossTicks, String up, Map<Double, String> upTicks) {
        surface.fill(bounds, palette.background());
        acrossTicks.forEach((share, label) -> {
            surface.fill(
                    new Rect(Math.rint(x(share)), plot.y(), 1, plot.height()),
                    palette.grid().faded(0.55));
            surface.text(
                    label,
                    x(share) - surface.width(label, Surface.Type.SMALL) / 2,
                    plot.bottom() + 11,
                    palette.muted(),
                    Surface.Type.SMALL);
        });
        upTicks.forEach((share, label) -> {
            surface.fill(
                    new Rect(plot.x(), Math.rint(y(share)), plot.width(), 1),
                    palette.grid().faded(0.55));
            surface.text(
                    label,
                    plot.x() - 6 - surface.width(label, Surface.Type.SMALL),
                    y(share),
                    palette.muted(),
                    Surface.Type.SMALL);
        });
        surface.outline(plot.inset(-1), palette.grid(), 1, false);
        surface.text(up, 10, 11, palette.text(), Surface.Type.STRONG);
        surface.text(
                across,
                x(0.5) - surface.width(across, Surface.Type.STRONG) / 2,
                plot.bottom() + 27,
                palette.text(),
                Surface.Type.STRONG);
        legend.paint(surface, 10, plot.bottom() + BOTTOM - 2, palette);
    }
}

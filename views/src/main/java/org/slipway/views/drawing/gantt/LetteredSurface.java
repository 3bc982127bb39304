package org.slipway.views.drawing.gantt;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.Texture;

/** A surface that remembers where its texts are, so that a line down the chart crosses none of them out. */
final class LetteredSurface implements Surface {
    private record Written(String text, double x, double y, Type type) {}

    private final Surface surface;
    private final List<Written> texts = new ArrayList<>();

    LetteredSurface(Surface surface) {
        this.surface = surface;
    }

    /** From the top of an area to its foot, with a gap at each text so far. */
    void lineDown(Rect area, double x, Colour colour, double width, boolean dashed) {
        Rect line = new Rect(x - width / 2, area.y(), width, area.height());
        List<Rect> gaps = texts.stream()
                .map(this::place)
                .filter(line::overlaps)
                .sorted(Comparator.comparingDouble(Rect::y))
                .toList();
        double from = area.y();
        for (Rect gap : gaps) {
            if (from < gap.y()) {
                surface.line(x, from, x, gap.y(), colour, width, dashed);
            }
            from = Math.max(from, gap.bottom());
        }
        if (from < area.bottom()) {
            surface.line(x, from, x, area.bottom(), colour, width, dashed);
        }
    }

    private Rect place(Written written) {
        double half = written.type().size() / 2;
        return Rect.between(
                written.x(),
                Math.floor(written.y() - half),
                written.x() + surface.width(written.text(), written.type()),
                Math.ceil(written.y() + half));
    }

    @Override
    public void text(String text, double x, double y, Colour colour, Type type) {
        texts.add(new Written(text, x, y, type));
        surface.text(text, x, y, colour, type);
    }

    @Override
    public double width(String text, Type type) {
        return surface.width(text, type);
    }

    @Override
    public void fill(Rect rect, Colour colour, Texture texture) {
        surface.fill(rect, colour, texture);
    }

    @Override
    public void polygon(double[] xs, double[] ys, Colour colour, Texture texture) {
        surface.polygon(xs, ys, colour, texture);
    }

    @Override
    public void polyline(double[] xs, double[] ys, Colour colour, double width, boolean dashed) {
        surface.polyline(xs, ys, colour, width, dashed);
    }

    @Override
    public void outline(Rect rect, Colour colour, double width, boolean dashed) {
        surface.outline(rect, colour, width, dashed);
    }

    @Override
    public void pixels(int[] argb, int columns, Rect rect) {
        surface.pixels(argb, columns, rect);
    }

    @Override
    public void clipped(Rect rect, Runnable painting) {
        surface.clipped(rect, painting);
    }
}

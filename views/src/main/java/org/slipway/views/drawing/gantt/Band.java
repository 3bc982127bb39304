package org.slipway.views.drawing.gantt;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.resource.Resource;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Mark;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.Texture;

/** A group's capacity over time: for each column of pixels, the share that each layer holds. */
public final class Band {
    private final Section section;
    private final long capacity;
    private final SortedMap<Layer, double[]> layers;
    /** Nodes that promises keep whole, beyond the share that their jobs asked for. */
    private final double[] kept;

    private final double[] projected;

    private Band(Section section, long capacity, SortedMap<Layer, double[]> layers, double[] kept, double[] projected) {
        this.section = section;
        this.capacity = capacity;
        this.layers = layers;
        this.kept = kept;
        this.projected = projected;
    }

    static Band of(Chart chart, Section section, TimeScale scale) {
        Moment moment = chart.moment();
        Resource measure = chart.view().measure();
        // The past and the plan meet at a column's edge, so that no column is half of each.
        double at = scale.time(scale.plot().x()
                + Times.ceiling(
                        (long) Math.ceil(
                                scale.x((double) moment.at()) - scale.plot().x()),
                        TimeScale.COLUMN));
        double end = scale.columnTime(scale.columns());
        SortedMap<Layer, double[]> layers = new TreeMap<>();
        // Beyond where an unfinished run has got to, its usage only seems to fall.
        double projectedEnd =
                Math.max(Math.min(at, end), Math.min(end, (double) moment.run().reached()));
        double[] projected = new double[scale.columns()];
        chart.summary().band(section.group(), measure, chart.colouring()).forEach((layer, usage) -> {
            layers.put(
                    layer,
                    usage.columns(
                            scale,
                            scale.span().from(),
                            Math.max(at, scale.span().from())));
            if (!chart.spotlight().stepping()) {
                add(projected, usage.columns(scale, Math.min(at, end), projectedEnd));
            }
        });
        RunSummary.PlanSummary.Planned planned =
                chart.summary().plan(moment).band(section.group(), measure, chart.colouring());
        planned.layers()
                .forEach((layer, usage) -> add(
                        layers.computeIfAbsent(layer, key -> new double[scale.columns()]),
                        usage.columns(scale, Math.min(at, end), end)));
        return new Band(
                section, planned.capacity(), layers, planned.kept().columns(scale, Math.min(at, end), end), projected);
    }

    private static void add(double[] sum, double[] more) {
        Arrays.setAll(sum, column -> sum[column] + more[column]);
    }

    public Section section() {
        return section;
    }

    long capacity() {
        return capacity;
    }

    /** This band, still some of the way back towards how it looked before a re-plan. */
    Band from(Band before, double share) {
        if (before.projected.length != projected.length) {
            return this;
        }
        SortedMap<Layer, double[]> between = new TreeMap<>();
        double[] none = new double[projected.length];
        Stream.concat(layers.keySet().stream(), before.layers.keySet().stream())
                .forEach(layer -> between.put(
                        layer, mix(before.layers.getOrDefault(layer, none), layers.getOrDefault(layer, none), share)));
        return new Band(
                section, capacity, between, mix(before.kept, kept, share), mix(before.projected, projected, share));
    }

    private static double[] mix(double[] from, double[] to, double share) {
        return IntStream.range(0, to.length)
                .mapToDouble(column -> from[column] + (to[column] - from[column]) * share)
                .toArray();
    }

    /** How much each kind of mark holds in a column. */
    Map<Mark, Long> amounts(int column) {
        Map<Mark, Long> amounts = new EnumMap<>(Mark.class);
        layers.forEach((layer, levels) -> amounts.merge(layer.mark(), Math.round(levels[column]), Long::sum));
        amounts.put(Mark.PROJECTED, Math.round(projected[column]));
        amounts.values().removeIf(amount -> amount == 0);
        return amounts;
    }

    /** The height at which an amount reaches. */
    double y(double amount) {
        return section.bottom() - 1 - (section.height() - 4) * Math.min(1, amount / Math.max(1, capacity));
    }

    void paint(Surface surface, Chart chart, TimeScale scale) {
        Palette palette = chart.palette();
        double[] floor = new double[projected.length];
        area(surface, scale, floor, projected, Mark.PROJECTED.ground(palette.muted(), palette), Texture.SOLID);
        for (Map.Entry<Layer, double[]> layer : layers.entrySet()) {
            Mark mark = layer.getKey().mark();
            Colour own = chart.colouring().hue(layer.getKey().category(), mark, palette);
            Colour hue = chart.spotlight().dims() ? palette.dimmed(own) : own;
            double[] roof = floor.clone();
            add(roof, layer.getValue());
            area(surface, scale, floor, roof, mark.ground(hue, palette), Texture.SOLID);
            if (mark.texture() != Texture.SOLID) {
                area(surface, scale, floor, roof, mark.pattern(hue, palette), mark.texture());
            }
            floor = roof;
        }
        double[] roof = floor.clone();
        add(roof, kept);
        area(surface, scale, floor, roof, palette.promised().faded(0.16), Texture.SOLID);
        Outline line = new Outline();
        trace(
                line,
                scale,
                projected,
                Math.max(
                        0,
                        (int) ((scale.x((double) chart.moment().at())
                                                - scale.plot().x())
                                        / TimeScale.COLUMN)
                                + 1),
                lastUsed(projected),
                1);
        if (line.size > 1) {
            surface.polyline(line.xs(), line.ys(), palette.text().faded(0.65), 1, true);
        }
    }

    private static int lastUsed(double[] levels) {
        int last = levels.length - 1;
        while (last >= 0 && levels[last] < 1e-6) {
            last--;
        }
        return last;
    }

    private void area(Surface surface, TimeScale scale, double[] floor, double[] roof, Colour colour, Texture texture) {
        int first = 0;
        int last = roof.length - 1;
        while (first <= last && roof[first] - floor[first] < 1e-6) {
            first++;
        }
        while (first <= last && roof[last] - floor[last] < 1e-6) {
            last--;
        }
        if (first <= last) {
            Outline outline = new Outline();
            trace(outline, scale, roof, first, last, 1);
            trace(outline, scale, floor, last, first, -1);
            surface.polygon(outline.xs(), outline.ys(), colour, texture);
        }
    }

    /** Follows levels from one column to another as steps, with a corner only where the height changes. */
    private void trace(Outline outline, TimeScale scale, double[] levels, int from, int to, int direction) {
        for (int column = from; direction * (to - column) >= 0; column += direction) {
            double y = (double) Math.round(y(levels[column]));
            double enter = scale.plot().x() + (column + (direction < 0 ? 1 : 0)) * TimeScale.COLUMN;
            if (column == from || y != outline.ys[outline.size - 1]) {
                outline.add(enter, y);
                outline.add(enter, y);
            }
            outline.xs[outline.size - 1] = enter + direction * TimeScale.COLUMN;
        }
    }

    /** The corners of a polygon. */
    private final class Outline {
        final double[] xs = new double[4 * projected.length];
        final double[] ys = new double[4 * projected.length];
        int size;

        void add(double x, double y) {
            xs[size] = x;
            ys[size++] = y;
        }

        double[] xs() {
            return Arrays.copyOf(xs, size);
        }

        double[] ys() {
            return Arrays.copyOf(ys, size);
        }
    }
}

package org.slipway.views.drawing.gantt;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Group;
import org.slipway.views.drawing.Mark;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.Texture;
import org.slipway.views.drawing.gantt.Tiles.Tile;

/** A group's capacity over time: for each column of pixels, the share that each layer holds. */
public final class Band {
    private static final double SMALLEST_TILE = 3;
    /** The least height of a band that has tiles. */
    private static final double LEAST_TILED = 60;

    private final Section section;
    private final long capacity;
    private final SortedMap<Layer, double[]> layers;
    /** Nodes that promises keep whole, beyond the share that their jobs asked for. */
    private final double[] kept;

    private final List<Tile> tiles;

    private Band(Section section, long capacity, SortedMap<Layer, double[]> layers, double[] kept, List<Tile> tiles) {
        this.section = section;
        this.capacity = capacity;
        this.layers = layers;
        this.kept = kept;
        this.tiles = tiles;
    }

    static Band of(Chart chart, Section section, TimeScale scale) {
        Moment moment = chart.moment();
        Group group = section.group();
        // The past and what is ahead meet at a column's edge, so that no column is half of each.
        long playhead =
                (long) Math.ceil(scale.x((double) moment.at()) - scale.plot().x());
        double at = scale.time(scale.plot().x() + Times.ceiling(playhead, TimeScale.COLUMN));
        double end = scale.columnTime(scale.columns());
        double from = Math.min(at, end);
        // Beyond where an unfinished run has got to, its usage only seems to fall.
        double to = chart.forecasts()
                ? Math.max(from, Math.min(end, (double) moment.run().reached()))
                : end;
        SortedMap<Layer, double[]> layers = new TreeMap<>();
        Function<Layer, double[]> levels = layer -> layers.computeIfAbsent(layer, key -> new double[scale.columns()]);
        chart.summary().band(group, chart.measure(group), chart.colouring()).forEach((layer, usage) -> {
            layers.put(
                    layer,
                    usage.columns(
                            scale,
                            scale.span().from(),
                            Math.max(at, scale.span().from())));
            if (chart.forecasts()) {
                add(levels.apply(layer.projected()), usage.columns(scale, from, to), 1);
            }
        });
        Ahead ahead = chart.summary().plan(moment).band(chart, group, shortestTile(chart, section, scale));
        ahead.layers().forEach((layer, usage) -> {
            double[] held = usage.columns(scale, from, to);
            add(levels.apply(layer), held, 1);
            if (chart.forecasts()) {
                add(levels.apply(layer.projected()), held, -1);
            }
        });
        return new Band(section, ahead.capacity(), layers, ahead.kept().columns(scale, from, to), ahead.tiles());
    }

    /** In seconds: a power of two, so that small zooms keep the tiles where they are. */
    private static long shortestTile(Chart chart, Section section, TimeScale scale) {
        // Where colours stand for users or the like, a tile would lie on another's layer.
        if (section.height() < LEAST_TILED || chart.colours() != Colouring.By.STATE) {
            return Times.FOREVER;
        }
        return Long.highestOneBit(
                (long) (SMALLEST_TILE * scale.span().length() / scale.plot().width()));
    }

    /** The jobs to come that are large enough to tell apart at this scale. */
    List<Shape> shapes(Chart chart, TimeScale scale) {
        Mark mark = chart.forecasts() ? Mark.PROJECTED : Mark.PROMISED;
        List<Shape> shapes = new ArrayList<>();
        for (Tile tile : tiles) {
            Rect rect = Rect.between(
                    scale.edge((double) tile.start()),
                    Math.rint(y(tile.roof())),
                    scale.edge((double) tile.end()),
                    Math.rint(y(tile.floor())));
            if (Math.min(rect.width(), rect.height()) >= SMALLEST_TILE && rect.overlaps(scale.plot())) {
                shapes.add(new Shape(chart.moment().run().tasks().jobOf(tile.task()), tile.task(), mark, false, rect));
            }
        }
        return shapes;
    }

    private static void add(double[] sum, double[] more, int sign) {
        for (int column = 0; column < sum.length; column++) {
            sum[column] += sign * more[column];
        }
    }

    public Section section() {
        return section;
    }

    long capacity() {
        return capacity;
    }

    /** This band, still some of the way back towards how it looked before a re-plan. */
    Band from(Band before, double share) {
        if (before.kept.length != kept.length) {
            return this;
        }
        SortedMap<Layer, double[]> between = new TreeMap<>();
        double[] none = new double[kept.length];
        Stream.concat(layers.keySet().stream(), before.layers.keySet().stream())
                .forEach(layer -> between.put(
                        layer, mix(before.layers.getOrDefault(layer, none), layers.getOrDefault(layer, none), share)));
        return new Band(section, capacity, between, mix(before.kept, kept, share), tiles);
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

        amounts.values().removeIf(amount -> amount <= 0);
        return amounts;
    }

    /** The height at which an amount reaches. */
    double y(double amount) {
        return section.bottom() - 1 - (section.height() - 4) * Math.min(1, amount / Math.max(1, capacity));
    }

    void paint(Surface surface, Chart chart, TimeScale scale) {
        Palette palette = chart.palette();
        double[] floor = new double[kept.length];
        for (Map.Entry<Layer, double[]> layer : layers.entrySet()) {
            Mark mark = layer.getKey().mark();
            Colour own = chart.colouring().hue(layer.getKey().category(), mark, palette);
            Colour hue = chart.spotlight().dims() ? palette.dimmed(own) : own;
            double[] roof = floor.clone();
            add(roof, layer.getValue(), 1);
            if (chart.colours() == Colouring.By.STATE && (mark == Mark.PROMISED || mark == Mark.PROJECTED)) {
                area(surface, scale, floor, roof, underTiles(mark, hue, palette), Texture.SOLID);
            } else {
                area(surface, scale, floor, roof, mark.ground(hue, palette), Texture.SOLID);
                if (mark.texture() != Texture.SOLID) {
                    area(surface, scale, floor, roof, mark.pattern(hue, palette), mark.texture());
                }
            }
            floor = roof;
        }
        double[] roof = floor.clone();
        add(roof, kept, 1);
        area(surface, scale, floor, roof, palette.promised().faded(0.12), Texture.SOLID);
    }

    /** The colour of the jobs to come that have no tile. */
    static Colour underTiles(Mark mark, Colour hue, Palette palette) {
        return hue.mixed(palette.background(), mark == Mark.PROMISED ? 0.78 : 0.84);
    }

    /** A dashed line along the top of what is ahead, to show how full the band was before an edit. */
    void paintRoof(Surface surface, TimeScale scale, long at, Colour colour) {
        double[] roof = new double[kept.length];
        layers.values().forEach(levels -> add(roof, levels, 1));
        int first = (int) Math.max(0, (scale.x((double) at) - scale.plot().x()) / TimeScale.COLUMN + 1);
        Outline line = new Outline();
        trace(line, scale, roof, first, lastUsed(roof), 1);
        if (line.size > 1) {
            surface.polyline(line.xs(), line.ys(), colour, 1, true);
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
        final double[] xs = new double[4 * kept.length];
        final double[] ys = new double[4 * kept.length];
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

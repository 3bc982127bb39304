package org.slipway.views.drawing.study;

import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.policy.Setting;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Sweep;
import org.slipway.model.time.TimeBase;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Legend;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;

/** A sweep as a heat map of one metric, and as its trade-off against another. Painting gives each point's place. */
public record SweepCharts(Sweep sweep, List<Sweep.Point> points, Metric first, Metric second, Palette palette) {
    private static final Colour BEST = Colour.of(0x0072B2);
    private static final Colour MIDDLE = Colour.of(0xF4F1EA);
    private static final Colour WORST = Colour.of(0xD55E00);

    /** The last setting runs across, and the others down. */
    public Map<Rect, Sweep.Point> heatMap(Surface surface, Rect bounds) {
        Sweep.Axis across = sweep.axes().get(sweep.axes().size() - 1);
        int columns = across.values().size();
        List<String> rows = IntStream.range(0, points.size() / columns)
                .mapToObj(row -> sweep.values(row * columns).stream()
                        .limit(sweep.axes().size() - 1L)
                        .map(Setting.Value::text)
                        .collect(Collectors.joining(", ")))
                .toList();
        double left = 16
                + rows.stream()
                        .mapToDouble(row -> surface.width(row, Surface.Type.SMALL))
                        .max()
                        .orElse(0);
        Rect plot = Rect.between(left, 42, Math.max(left + 1, bounds.right() - 12), Math.max(43, bounds.bottom() - 38));
        double width = plot.width() / columns;
        double height = plot.height() / rows.size();
        surface.fill(bounds, palette.background());
        surface.text(
                surface.fitted(
                        first.label() + ": blue is better; the front is framed, and ! breaks a guard",
                        bounds.width() - 20,
                        Surface.Type.STRONG),
                10,
                11,
                palette.text(),
                Surface.Type.STRONG);
        surface.text(
                sweep.axes().stream()
                        .limit(sweep.axes().size() - 1L)
                        .map(axis -> axis.setting().label())
                        .collect(Collectors.joining(", ")),
                10,
                31,
                palette.text(),
                Surface.Type.SMALL);
        centred(
                surface,
                across.setting().label(),
                new Rect(plot.x(), plot.bottom() + 18, plot.width(), 18),
                palette.text());
        IntStream.range(0, columns)
                .forEach(column -> centred(
                        surface,
                        across.values().get(column).text(),
                        new Rect(plot.x() + column * width, plot.bottom() + 2, width, 16),
                        palette.muted()));
        IntStream.range(0, rows.size())
                .filter(row -> row % (int) Math.ceil(12 / height) == 0)
                .forEach(row -> surface.text(
                        rows.get(row), 10, plot.y() + (row + 0.5) * height, palette.muted(), Surface.Type.SMALL));
        return cells(surface, plot, columns, rows.size());
    }

    private Map<Rect, Sweep.Point> cells(Surface surface, Rect plot, int columns, int rows) {
        double width = plot.width() / columns;
        double height = plot.height() / rows;
        DoubleSummaryStatistics costs =
                points.stream().mapToDouble(point -> Sweep.cost(point, first)).summaryStatistics();
        Set<Sweep.Point> front = new HashSet<>(Sweep.front(points, first, second));
        Map<Rect, Sweep.Point> places = new LinkedHashMap<>();
        for (Sweep.Point point : points) {
            int row = point.number() / columns;
            Rect cell = new Rect(plot.x() + point.number() % columns * width, plot.y() + row * height, width, height);
            double share = costs.getMax() == costs.getMin()
                    ? 0.5
                    : (Sweep.cost(point, first) - costs.getMin()) / (costs.getMax() - costs.getMin());
            Colour colour = share < 0.5 ? BEST.mixed(MIDDLE, 2 * share) : MIDDLE.mixed(WORST, 2 * share - 1);
            surface.fill(cell.inset(Math.min(width, height) > 8 ? 1 : 0), colour);
            if (front.contains(point)) {
                surface.outline(cell, palette.text(), 2, false);
            }
            centred(surface, first.format(point.get(first)), cell, colour.ink());
            if (!point.breaches().isEmpty() && width >= 12 && height >= 12) {
                surface.text("!", cell.x() + 5, cell.y() + Math.min(10, height / 2), colour.ink(), Surface.Type.STRONG);
            }
            if (sweep.isCurrent(point.number())) {
                surface.outline(cell.inset(Math.min(3, Math.min(width, height) / 4)), colour.ink(), 1, true);
                centred(
                        surface,
                        "now",
                        new Rect(cell.x(), cell.y() + height / 2 + 5, width, Math.min(14, height / 2 - 6)),
                        colour.ink());
            }
            places.put(cell, point);
        }
        return places;
    }

    private static void centred(Surface surface, String text, Rect room, Colour colour) {
        double width = surface.width(text, Surface.Type.SMALL);
        if (width <= room.width() && room.height() >= 12) {
            surface.text(
                    text,
                    room.x() + (room.width() - width) / 2,
                    room.y() + room.height() / 2,
                    colour,
                    Surface.Type.SMALL);
        }
    }

    public Map<Rect, Sweep.Point> front(Surface surface, Rect bounds) {
        Axes axes = new Axes(
                surface,
                bounds,
                List.of(
                        Legend.Key.plain("On the front", palette.running()),
                        Legend.Key.plain("Beaten in both", palette.muted().faded(0.5)),
                        Legend.Key.plain("Breaks a guard", WORST)),
                palette);
        Scale across = Scale.of(points, first);
        Scale up = Scale.of(points, second);
        axes.paint(surface, first.label(), across.ticks(), second.label(), up.ticks());
        List<Sweep.Point> front = Sweep.front(points, first, second);
        surface.polyline(
                front.stream().mapToDouble(point -> axes.x(across.share(point))).toArray(),
                front.stream().mapToDouble(point -> axes.y(up.share(point))).toArray(),
                palette.running(),
                1.5,
                false);
        Map<Rect, Sweep.Point> places = new LinkedHashMap<>();
        // The front and the present settings go on top of any points that equal them.
        for (boolean best : List.of(false, true)) {
            for (Sweep.Point point : points) {
                if (best != (front.contains(point) || sweep.isCurrent(point.number()))) {
                    continue;
                }
                boolean leads = front.contains(point);
                Rect dot = new Rect(axes.x(across.share(point)), axes.y(up.share(point)), 0, 0);
                surface.fill(
                        dot.inset(leads ? -5 : -3.5),
                        !point.breaches().isEmpty()
                                ? WORST
                                : leads ? palette.running() : palette.muted().faded(0.5));
                if (sweep.isCurrent(point.number())) {
                    surface.outline(dot.inset(-8), palette.text(), 1, true);
                    // Beside the axis, the word would run into its labels.
                    double beside = dot.x() - 34 < axes.x(0) ? 12 : -34;
                    surface.text("now", dot.x() + beside, dot.y(), palette.text(), Surface.Type.SMALL);
                }
                places.put(dot.inset(-7), point);
            }
        }
        return places;
    }

    private record Scale(Metric metric, double low, double high) {
        static Scale of(List<Sweep.Point> points, Metric metric) {
            DoubleSummaryStatistics values =
                    points.stream().mapToDouble(point -> point.get(metric)).summaryStatistics();
            return new Scale(metric, values.getMin(), values.getMax());
        }

        double share(Sweep.Point point) {
            return high == low ? 0.5 : 0.06 + 0.88 * (point.get(metric) - low) / (high - low);
        }

        Map<Double, String> ticks() {
            return new TreeMap<>(
                    high == low
                            ? Map.of(0.5, metric.format(low))
                            : Map.of(
                                    0.06,
                                    metric.format(low),
                                    0.5,
                                    metric.format((low + high) / 2),
                                    0.94,
                                    metric.format(high)));
        }
    }

    /** Its settings, and the two metrics. */
    public String describe(Sweep.Point point) {
        return sweep.edits(point.number()).stream()
                        .map(edit -> edit.describe(TimeBase.CALENDAR))
                        .collect(Collectors.joining("\n"))
                + Stream.of(first, second)
                        .distinct()
                        .map(metric -> "\n" + metric.label() + ": " + metric.format(point.get(metric)))
                        .collect(Collectors.joining())
                + (sweep.isCurrent(point.number()) ? "\nThese are the present settings." : "")
                + point.breaches().stream()
                        .map(breach -> "\nBreaks a guard: " + breach)
                        .collect(Collectors.joining());
    }
}

package org.slipway.views.drawing.study;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.slipway.model.message.Phrases;
import org.slipway.model.study.purchase.Mix;
import org.slipway.model.study.purchase.Purchase;
import org.slipway.model.study.purchase.Waits;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Legend;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;

/**
 * The mean wait against the cost of each mix, under one load.
 *
 * @param partition empty for all jobs
 */
public record PurchaseChart(Purchase purchase, int growth, String partition, Palette palette) {
    private static final double LINE = 13;
    private static final double MARGIN = 0.04;
    private static final List<Long> STEPS = LongStream.of(1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720, 1440)
            .mapToObj(minutes -> minutes * Times.MINUTE)
            .toList();

    /** Gives each mix's place. */
    public Map<Rect, Waits> paint(Surface surface, Rect bounds) {
        List<Waits> points = purchase.waits(growth, partition);
        if (points.isEmpty()) {
            surface.fill(bounds, palette.background());
            surface.text("No job waits or arrives.", 20, bounds.height() / 2, palette.muted(), Surface.Type.NORMAL);
            return Map.of();
        }
        Waits any = points.get(0);
        Axes axes = new Axes(surface, bounds, keys(), palette);
        WaitScale up = WaitScale.of(points);
        Map<Double, String> costs = new TreeMap<>();
        int parts = axes.plot.width() < 360 ? 2 : 4;
        IntStream.rangeClosed(0, parts)
                .mapToLong(part -> purchase.budget() * part / parts)
                .forEach(cost -> costs.put(across(cost), Phrases.count(cost)));
        String title = surface.fitted(
                "Mean wait of " + any.whose() + ", under " + any.load(), bounds.width() - 20, Surface.Type.STRONG);
        axes.paint(surface, "Cost", costs, title, up.ticks());
        double unchanged = axes.y(up.share(any.before()));
        surface.line(axes.plot.x(), unchanged, axes.plot.right(), unchanged, palette.muted(), 1, true);
        Optional<Mix> advised = purchase.advised(partition).map(Waits::mix);
        Map<Rect, Waits> places = new LinkedHashMap<>();
        for (Waits point : points) {
            double x = axes.x(across(point.mix().cost()));
            point.spread()
                    .ifPresent(spread -> surface.line(
                            x,
                            axes.y(up.share(point.before() + spread.p10())),
                            x,
                            axes.y(up.share(point.before() + spread.p90())),
                            palette.running().faded(0.35),
                            3,
                            false));
            // The main run can lie outside the range of the others, and a hairline then ties the two together.
            point.spread()
                    .ifPresent(spread -> surface.line(
                            x,
                            axes.y(up.share(point.after())),
                            x,
                            axes.y(up.share(point.before() + spread.p50())),
                            palette.running().faded(0.35),
                            1,
                            true));
            places.put(new Rect(x, axes.y(up.share(point.after())), 0, 0).inset(-4.5), point);
        }
        places.forEach((dot, point) -> {
            paintDot(surface, dot, point.real());
            if (advised.equals(Optional.of(point.mix()))) {
                surface.outline(dot.inset(-3), palette.text(), 1.5, false);
            }
        });
        label(surface, places, axes.plot);
        return places;
    }

    private List<Legend.Key> keys() {
        return List.of(
                new Legend.Key("Beyond the noise", (surface, room) -> paintDot(surface, middle(room), true)),
                new Legend.Key("Not beyond it", (surface, room) -> paintDot(surface, middle(room), false)),
                new Legend.Key(
                        "Advised",
                        (surface, room) -> surface.outline(middle(room).inset(-2), palette.text(), 1.5, false)),
                new Legend.Key(
                        "Change in other runs",
                        (surface, room) -> surface.fill(
                                new Rect(middle(room).x() + 3, room.y(), 3, room.height()),
                                palette.running().faded(0.35))),
                new Legend.Key(
                        "Buying nothing",
                        (surface, room) -> surface.line(
                                room.x(),
                                room.y() + room.height() / 2,
                                room.right(),
                                room.y() + room.height() / 2,
                                palette.muted(),
                                1,
                                true)));
    }

    private static Rect middle(Rect room) {
        return new Rect(room.x() + room.width() / 2, room.y() + room.height() / 2, 0, 0).inset(-4.5);
    }

    private void paintDot(Surface surface, Rect dot, boolean real) {
        surface.fill(dot, real ? palette.running() : palette.background());
        surface.outline(dot, palette.running(), 1.5, false);
    }

    /** Each name goes left of its dot, on the nearest line that is free. One with no room is left to the table. */
    private void label(Surface surface, Map<Rect, Waits> places, Rect plot) {
        List<Rect> taken = new ArrayList<>(places.keySet());
        for (Rect dot : places.keySet().stream()
                .sorted(Comparator.comparingDouble(Rect::y))
                .toList()) {
            String name = requireNonNull(places.get(dot)).mix().name();
            double width = surface.width(name, Surface.Type.SMALL);
            boolean left = dot.x() - 14 - width >= plot.x();
            double y = dot.y() + dot.height() / 2;
            IntStream.of(0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6, 7, -7)
                    .mapToObj(shift -> new Rect(
                            left ? dot.x() - 14 - width : dot.right() + 14,
                            y + (shift / 2.0 - 0.5) * LINE,
                            width,
                            LINE - 1))
                    .filter(room -> room.y() >= plot.y()
                            && room.bottom() <= plot.bottom()
                            && taken.stream().noneMatch(room::overlaps))
                    .findFirst()
                    .ifPresent(room -> {
                        taken.add(room);
                        double middle = room.y() + LINE / 2;
                        surface.line(
                                left ? room.right() + 2 : room.x() - 2,
                                middle,
                                left ? dot.x() : dot.right(),
                                y,
                                palette.muted(),
                                1,
                                false);
                        surface.fill(room, palette.background().faded(0.8));
                        surface.text(name, room.x(), middle, palette.text(), Surface.Type.SMALL);
                    });
        }
    }

    private double across(long cost) {
        return MARGIN + (1 - 2 * MARGIN) * cost / purchase.budget();
    }

    /** Round durations that take in every dot and its spread. */
    private record WaitScale(long low, long high, long step) {
        static WaitScale of(List<Waits> points) {
            DoubleSummaryStatistics all = points.stream()
                    .flatMapToDouble(one -> DoubleStream.concat(
                            DoubleStream.of(one.before(), one.after()),
                            one.spread().stream()
                                    .flatMapToDouble(spread ->
                                            DoubleStream.of(one.before() + spread.p10(), one.before() + spread.p90()))))
                    .summaryStatistics();
            long least = (long) Math.max(0, all.getMin());
            long range = (long) all.getMax() - least;
            long step = STEPS.stream()
                    .filter(one -> range <= 5 * one)
                    .findFirst()
                    .orElse(Times.ceiling(range / 5 + 1, Times.DAY));
            return new WaitScale(Times.floor(least, step), Times.ceiling((long) all.getMax() + 1, step), step);
        }

        double share(double wait) {
            return MARGIN + (1 - 2 * MARGIN) * (Math.max(0, wait) - low) / (high - low);
        }

        Map<Double, String> ticks() {
            Map<Double, String> ticks = new TreeMap<>();
            for (long wait = low; wait <= high; wait += step) {
                ticks.put(share((double) wait), Durations.brief(wait));
            }
            return ticks;
        }
    }
}

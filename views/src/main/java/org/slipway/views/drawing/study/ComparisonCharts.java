package org.slipway.views.drawing.study;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.message.Phrases;
import org.slipway.model.resource.Resource;
import org.slipway.model.sim.Run;
import org.slipway.model.study.ChangeSpan;
import org.slipway.model.study.Comparison;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Legend;
import org.slipway.views.drawing.Mark;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.Texture;
import org.slipway.views.drawing.gantt.TimeScale;
import org.slipway.views.drawing.gantt.TimeSpan;
import org.slipway.views.drawing.history.Frame;

/** Two runs in one picture. The first is always blue and dashed, and the second orange. */
public record ComparisonCharts(Comparison comparison, String beforeName, String afterName, Palette palette) {
    private static final int BUCKETS = 240;
    private static final int POINTS = 300;
    private static final List<Long> WAIT_TICKS =
            List.of(0L, 10 * Times.MINUTE, Times.HOUR, 6 * Times.HOUR, Times.DAY, 7 * Times.DAY, 30 * Times.DAY);

    private TimeBase timeBase() {
        return comparison.after().run().snapshot().timeBase();
    }

    /** Around a change that comes later; else from the snapshot to the end, or two weeks. */
    public TimeSpan opening() {
        long begin = comparison.before().run().begin();
        ChangeSpan change = comparison.change();
        if (change.until() == begin) {
            return TimeSpan.around(begin, Math.min(comparison.until(), begin + 14 * Times.DAY), 0.02);
        }
        long margin = Math.min(
                comparison.future().fading(change.until() - change.from()),
                Math.max(comparison.until() - begin, Times.HOUR));
        long end = Math.max(change.until(), Math.min(comparison.until(), change.until() + margin));
        return TimeSpan.around(Math.max(begin, change.from() - margin), end, 0.02);
    }

    /** Both schedules over each other. What does not move is grey. */
    public TimeScale overlay(Surface surface, Rect bounds, TimeSpan span) {
        Colour beforeTint = palette.running().faded(0.45);
        Colour afterTint = palette.promised().faded(0.55);
        Frame frame = new Frame(
                surface,
                bounds,
                span,
                List.of(
                        Legend.Key.plain("Same start", palette.idle()),
                        Legend.Key.plain(beforeName, palette.running().faded(0.5)),
                        Legend.Key.plain(afterName, palette.promised().faded(0.6)),
                        new Legend.Key("Moved jobs in both", (on, rect) -> {
                            on.fill(rect, beforeTint, Texture.SOLID);
                            on.fill(rect, afterTint, Texture.SOLID);
                        }),
                        new Legend.Key(
                                Mark.RESERVED.label(),
                                (on, rect) -> Mark.RESERVED.paint(on, rect, palette.reserved(), palette))),
                palette);
        Run before = comparison.before().run();
        Run after = comparison.after().run();
        Cluster cluster = (after.snapshot().cluster().size()
                                >= before.snapshot().cluster().size()
                        ? after
                        : before)
                .snapshot()
                .cluster();
        double row = frame.plot.height() / cluster.size();
        int every = (int) Math.ceil(18 / row);
        Map<Double, String> names = new TreeMap<>();
        IntStream.iterate(0, node -> node < cluster.size(), node -> node + every)
                .forEach(node -> names.put(
                        frame.plot.y() + (node + 0.5) * row,
                        surface.fitted(cluster.node(node).name(), 70, Surface.Type.SMALL)));
        Set<String> same = new HashSet<>();
        comparison.shifts().stream().filter(shift -> shift.delay() == 0).forEach(shift -> same.add(shift.id()));
        after.tasks().jobs().stream().filter(job -> job.running() != null).forEach(job -> same.add(job.id()));
        frame.paint(surface, timeBase(), "Nodes", names, () -> {
            bars(surface, frame, row, after, same::contains, palette.idle());
            after.snapshot()
                    .occurrences()
                    .forEach(one -> places(frame, row, one.nodes(), one.start(), one.end())
                            .forEach(rect -> Mark.RESERVED.paint(surface, rect, palette.reserved(), palette)));
            bars(surface, frame, row, before, id -> !same.contains(id), beforeTint);
            bars(surface, frame, row, after, id -> !same.contains(id), afterTint);
        });
        return frame.scale;
    }

    /** Jobs that share nodes are painted as one layer of pixels, so that it stays half transparent. */
    private static void bars(
            Surface surface, Frame frame, double row, Run run, Predicate<String> shown, Colour colour) {
        int columns = (int) Math.ceil(frame.plot.width());
        int[] argb = new int[columns * (int) Math.ceil(frame.plot.height())];
        for (int task = 0; task < run.tasks().count(); task++) {
            if (run.start(task) != Times.NONE
                    && run.start(task) < frame.scale.span().to()
                    && run.end(task) > frame.scale.span().from()
                    && shown.test(run.tasks().id(task))) {
                for (Rect rect : places(frame, row, run.allocation(task).nodes(), run.start(task), run.end(task))) {
                    int from = (int) Math.max(0, Math.min(columns, rect.x() - frame.plot.x()));
                    int to = (int) Math.max(from, Math.min(columns, rect.right() - frame.plot.x()));
                    for (int y = (int) (rect.y() - frame.plot.y());
                            y < Math.min(argb.length / columns, (int) Math.ceil(rect.bottom() - frame.plot.y()));
                            y++) {
                        Arrays.fill(argb, y * columns + from, y * columns + to, colour.argb());
                    }
                }
            }
        }
        surface.pixels(
                argb, columns, new Rect(frame.plot.x(), frame.plot.y(), columns, Math.ceil(frame.plot.height())));
    }

    private static List<Rect> places(Frame frame, double row, NodeSet nodes, long start, long end) {
        double left = frame.scale.edge((double) start);
        double width = frame.scale.edge((double) end) - left;
        return IntStream.range(0, nodes.rangeCount())
                .mapToObj(r -> {
                    double top = Math.floor(nodes.from(r) * row);
                    double height = Math.floor(nodes.to(r) * row) - top;
                    return new Rect(
                            left,
                            frame.plot.y() + top,
                            width > 3 ? width - 1 : Math.max(1, width),
                            height > 4 ? height - 1 : Math.max(1, height));
                })
                .toList();
    }

    private List<Legend.Key> lines() {
        return List.of(
                new Legend.Key(
                        beforeName,
                        (on, rect) -> line(
                                on,
                                new double[] {rect.x(), rect.right()},
                                new double[] {rect.y() + 6, rect.y() + 6},
                                true)),
                new Legend.Key(
                        afterName,
                        (on, rect) -> line(
                                on,
                                new double[] {rect.x(), rect.right()},
                                new double[] {rect.y() + 6, rect.y() + 6},
                                false)));
    }

    private void line(Surface surface, double[] xs, double[] ys, boolean first) {
        surface.polyline(xs, ys, first ? palette.running() : palette.promised(), first ? 2 : 2.5, first);
    }

    /** The busy cores over time. */
    public void use(Surface surface, Rect bounds) {
        long begin = comparison.before().run().begin();
        Frame frame =
                new Frame(surface, bounds, new TimeSpan((double) begin, (double) comparison.until()), lines(), palette);
        long cores = Stream.of(comparison.before(), comparison.after())
                .map(side -> side.run().snapshot().cluster())
                .mapToLong(cluster -> cluster.total(Resource.CORES, cluster.all()))
                .max()
                .orElse(1);
        DoubleUnaryOperator y = busy -> frame.plot.bottom() - busy / (1.05 * cores) * frame.plot.height();
        Map<Double, String> levels = new TreeMap<>();
        IntStream.rangeClosed(0, 4)
                .mapToLong(quarter -> cores * quarter / 4)
                .forEach(level -> levels.put(y.applyAsDouble((double) level), Phrases.count(level)));
        frame.paint(surface, timeBase(), "Busy\ncores", levels, () -> {
            for (boolean first : List.of(false, true)) {
                double[] busy = (first ? comparison.before() : comparison.after()).use(comparison.until(), BUCKETS);
                line(
                        surface,
                        IntStream.range(0, BUCKETS)
                                .mapToDouble(bucket -> frame.plot.x() + (bucket + 0.5) / BUCKETS * frame.plot.width())
                                .toArray(),
                        DoubleStream.of(busy).map(y).toArray(),
                        first);
            }
        });
    }

    /** The share of the jobs that have started within each wait. Waits span decades, so their scale is logarithmic. */
    public void waits(Surface surface, Rect bounds) {
        long[] before = comparison.before().waits();
        long[] after = comparison.after().waits();
        long longest =
                LongStream.concat(LongStream.of(before), LongStream.of(after)).reduce(Times.HOUR, Math::max);
        LongToDoubleFunction share = wait -> Math.log1p(wait / 600.0) / Math.log1p(1.1 * longest / 600);
        Axes axes = new Axes(surface, bounds, lines(), palette);
        axes.paint(
                surface,
                "Wait",
                WAIT_TICKS.stream()
                        .filter(wait -> wait <= longest)
                        .collect(Collectors.toMap(share::applyAsDouble, Durations::brief, (a, b) -> a, TreeMap::new)),
                "Jobs that start within it",
                new TreeMap<>(Map.of(0.0, "0%", 0.25, "25%", 0.5, "50%", 0.75, "75%", 1.0, "100%")));
        for (boolean first : List.of(false, true)) {
            long[] waits = first ? before : after;
            int steps = Math.min(POINTS, waits.length);
            if (steps > 0) {
                line(
                        surface,
                        IntStream.range(0, 2 * steps)
                                .mapToDouble(corner -> axes.x(share.applyAsDouble(
                                        waits[(int) ((corner / 2 + 1L) * waits.length / steps - 1)])))
                                .toArray(),
                        IntStream.range(0, 2 * steps)
                                .map(corner -> (corner + 1) / 2)
                                .mapToDouble(step -> axes.y((double) step / steps))
                                .toArray(),
                        first);
            }
        }
    }
}

package org.slipway.views.drawing.study;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.lesson.Puzzle;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Mark;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.gantt.CalendarAxis;
import org.slipway.views.drawing.gantt.TimeScale;
import org.slipway.views.drawing.gantt.TimeSpan;

/** A puzzle at one size: its chart, and under it the jobs that have no place yet, drawn to the same scale. */
public final class PuzzleBoard {
    private static final double GUTTER = 56;
    private static final double GAP = 8;
    private static final double CAPTION = 26;
    private static final double SNAP = 12;

    private final Puzzle puzzle;
    private final Rect bounds;
    private final TimeScale scale;
    private final double row;
    private final Map<Integer, Rect> tray = new LinkedHashMap<>();

    public PuzzleBoard(Puzzle puzzle, Rect bounds) {
        this.puzzle = puzzle;
        this.bounds = bounds;
        long now = puzzle.snapshot().now();
        long last = Stream.concat(Stream.of(puzzle.placed()), puzzle.rivals().values().stream())
                .flatMap(places -> places.values().stream())
                .mapToLong(Puzzle.Place::end)
                .max()
                .orElse(now + Times.HOUR);
        scale = new TimeScale(
                new TimeSpan(now - 0.04 * (last - now), last + 0.08 * (last - now)),
                Rect.between(GUTTER, CalendarAxis.HEIGHT, bounds.right() - GAP, bounds.height() * 0.6));
        row = scale.plot().height() / puzzle.snapshot().cluster().size();
        // The tray keeps the chart's scale where that fits, and a place for every job, so that none jumps.
        for (double shrink = 1; shrink > 0.1 && !layTray(shrink); shrink *= 0.9) {
            tray.clear();
        }
    }

    private boolean layTray(double shrink) {
        double x = GUTTER;
        double top = scale.plot().bottom() + CAPTION;
        double bottom = top;
        for (int job : puzzle.cleared().unplaced()) {
            Rect size = size(job);
            double width = Math.max(size.width() * shrink, 76);
            if (x + width > bounds.right() - GAP && x > GUTTER) {
                x = GUTTER;
                top = bottom + GAP;
            }
            tray.put(
                    job,
                    new Rect(x, top + 16, Math.max(8, size.width() * shrink), Math.max(10, size.height() * shrink)));
            bottom = Math.max(bottom, top + 16 + Math.max(10, size.height() * shrink));
            x += width + GAP;
        }
        return bottom <= bounds.bottom() - 4;
    }

    /** As large as the job is in the chart. */
    public Rect size(int job) {
        return new Rect(
                0,
                0,
                scale.x((double) puzzle.job(job).limit()) - scale.x(0),
                row * puzzle.job(job).request().minNodes());
    }

    public Rect plot() {
        return scale.plot();
    }

    public double x(long time) {
        return scale.x((double) time);
    }

    public double y(int node) {
        return scale.plot().y() + node * row;
    }

    /** Where a job is drawn: in the chart if it has a place, and else in the tray. */
    public List<Rect> rects(int job) {
        Puzzle.Place place = puzzle.placed().get(job);
        return place == null ? Stream.ofNullable(tray.get(job)).toList() : rects(place);
    }

    public List<Rect> rects(Puzzle.Place place) {
        return rects(place.nodes(), place.start(), place.end());
    }

    private List<Rect> rects(NodeSet nodes, long start, long end) {
        return IntStream.range(0, nodes.rangeCount())
                .mapToObj(range -> Rect.between(
                        scale.edge((double) start),
                        Math.rint(y(nodes.from(range))),
                        scale.edge((double) end) - 1,
                        Math.rint(y(nodes.to(range))) - 1))
                .toList();
    }

    public OptionalInt jobAt(double x, double y) {
        return IntStream.range(0, puzzle.snapshot().jobs().size())
                .filter(job -> rects(job).stream()
                        .anyMatch(rect -> rect.inset(puzzle.placed().containsKey(job) ? 0 : -3)
                                .contains(x, y)))
                .findFirst();
    }

    /** The start for a job whose left edge is somewhere: against a neighbour if one is near, and else on a round time. */
    public long startAt(int job, double x) {
        return puzzle.snugStarts(job)
                .boxed()
                .filter(time -> Math.abs(x(time) - x) <= SNAP)
                .min(Comparator.comparingDouble(time -> Math.abs(x(time) - x)))
                .orElseGet(() -> 15 * Times.MINUTE * Math.round(scale.time(x) / (15 * Times.MINUTE)));
    }

    /** The first node of a job whose top edge is somewhere. */
    public int nodeAt(int job, double y) {
        return (int) Math.max(
                0,
                Math.min(
                        puzzle.snapshot().cluster().size()
                                - puzzle.job(job).request().minNodes(),
                        Math.round((y - scale.plot().y()) / row)));
    }

    public void paint(Surface surface, Palette palette, int chosen) {
        Rect plot = scale.plot();
        Snapshot snapshot = puzzle.snapshot();
        CalendarAxis axis = new CalendarAxis(scale, snapshot.timeBase());
        surface.fill(bounds, palette.background());
        surface.fill(Rect.between(plot.x(), plot.y(), x(snapshot.now()), plot.bottom()), palette.subtle());
        axis.paintGrid(surface, palette);
        axis.paintLabels(surface, palette);
        for (int node = 0; node < snapshot.cluster().size(); node++) {
            surface.fill(
                    new Rect(plot.x(), Math.rint(y(node + 1)) - 1, plot.width(), 1),
                    palette.grid().faded(0.5));
            if (node % (int) Math.ceil(12 / row) == 0) {
                surface.text(
                        surface.fitted(snapshot.cluster().node(node).name(), GUTTER - 10, Surface.Type.SMALL),
                        8,
                        y(node) + row / 2,
                        palette.muted(),
                        Surface.Type.SMALL);
            }
        }
        surface.clipped(plot, () -> {
            snapshot.reservations()
                    .forEach(one -> rects(one.nodes(), one.start(), one.end())
                            .forEach(rect -> Mark.RESERVED.paint(surface, rect, palette.reserved(), palette)));
            rects(snapshot.cluster().all().minus(snapshot.cluster().up()), snapshot.now(), (long)
                            scale.span().to())
                    .forEach(rect -> Mark.OUTAGE.paint(surface, rect, palette.outage(), palette));
            puzzle.placed()
                    .keySet()
                    .forEach(job -> rects(job).forEach(rect -> paintJob(surface, palette, job, rect, job == chosen)));
        });
        surface.fill(new Rect(x(snapshot.now()) - 1, plot.y(), 2, plot.height()), palette.text());
        surface.outline(plot.inset(-1), palette.grid(), 1, false);
        surface.text(
                puzzle.unplaced().isEmpty()
                        ? "Every job has a place. Drag one back here to take it out."
                        : "Waiting, in order of arrival",
                GUTTER,
                plot.bottom() + CAPTION / 2 + 2,
                palette.text(),
                Surface.Type.STRONG);
        for (int job : puzzle.unplaced()) {
            for (Rect rect : rects(job)) {
                Job waiting = puzzle.job(job);
                surface.text(
                        waiting.request().minNodes() + " × " + Durations.brief(waiting.limit()),
                        rect.x(),
                        rect.y() - 8,
                        palette.muted(),
                        Surface.Type.SMALL);
                paintJob(surface, palette, job, rect, job == chosen);
            }
        }
    }

    public void paintJob(Surface surface, Palette palette, int job, Rect rect, boolean chosen) {
        Colour hue = puzzle.job(job).running() != null ? palette.running() : palette.promised();
        surface.fill(rect, hue);
        if (chosen) {
            surface.outline(rect, palette.text(), 2, false);
        }
        double left = Math.max(rect.x(), GUTTER) + 3;
        surface.text(
                surface.fitted(puzzle.job(job).id(), rect.right() - left, Surface.Type.STRONG),
                left,
                rect.y() + rect.height() / 2,
                hue.ink(),
                Surface.Type.STRONG);
    }
}

package org.slipway.views.drawing.gantt;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.slipway.model.explain.NodeUse;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Group;
import org.slipway.views.drawing.Mark;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.Texture;

/** Paints the chart, from the back to the front. */
public final class GanttPainter {
    /** The least height of a bar that holds its name. */
    static final double LEAST_LABELLED = 10;
    /** A promise that is lower than this, or not three times as long, has no room for its stripes. */
    private static final double LEAST_STRIPED = 9;

    private static final int MOST_COMPARED = 400;

    private final LetteredSurface surface;
    private final GanttLayout layout;
    private final Chart chart;
    private final Moment moment;
    private final Palette palette;
    private final Rect plot;

    private GanttPainter(Surface surface, GanttLayout layout) {
        this.surface = new LetteredSurface(surface);
        this.layout = layout;
        chart = layout.chart;
        moment = chart.moment();
        palette = chart.palette();
        plot = layout.scale.plot();
    }

    /** Paints a layout with its own figures, or with ones that are still gliding there. */
    public static void paint(Surface surface, GanttLayout layout, Figures figures) {
        new GanttPainter(surface, layout).paint(figures);
    }

    private void paint(Figures figures) {
        CalendarAxis axis = new CalendarAxis(layout.scale, moment.timeBase());
        surface.fill(layout.bounds, palette.background());
        surface.clipped(plot, () -> {
            // Before the snapshot, only the jobs that were still running are known.
            surface.fill(
                    Rect.between(
                            plot.x(),
                            plot.y(),
                            Math.max(plot.x(), layout.scale.edge((double)
                                    moment.run().begin())),
                            plot.bottom()),
                    palette.subtle());
            axis.paintGrid(surface, palette);
            paintRowLines();
            Closures.paint(surface, layout);
            figures.bands().forEach(band -> band.paint(surface, chart, layout.scale));
            layout.densities.forEach(density -> surface.pixels(density.argb(), density.columns(), density.rect()));
            figures.shapes().forEach(this::paintShape);
            new Slivers(surface, layout).paint(figures.shapes());
            layout.oldPlaces.paint(surface);
            Closures.paintEdges(surface, layout);
            figures.bands().forEach(this::paintBlockersInBand);
            figures.bands().forEach(this::paintSelectedInBand);
            Closures.paintNames(surface, layout);
        });
        axis.paintLabels(surface, palette);
        paintBorder();
        // After the border, since a heading runs on across it.
        surface.clipped(new Rect(0, plot.y(), plot.right(), plot.height()), () -> {
            RowLabels.paint(surface, layout);
            paintSelectedRow();
        });
        new Annotations(surface, layout).paint();
        paintPlayhead();
        paintScrollBar();
        layout.footer.paint(surface);
    }

    /** One side at a time, since a software renderer scans the whole area within an outline. */
    private void paintBorder() {
        Rect outer = plot.inset(-1);
        surface.fill(Rect.between(outer.x(), outer.y(), outer.right(), plot.y()), palette.grid());
        surface.fill(Rect.between(outer.x(), plot.bottom(), outer.right(), outer.bottom()), palette.grid());
        surface.fill(Rect.between(outer.x(), plot.y(), plot.x(), plot.bottom()), palette.grid());
        surface.fill(Rect.between(plot.right(), plot.y(), outer.right(), plot.bottom()), palette.grid());
    }

    private void paintRowLines() {
        for (Section section : layout.sections) {
            for (int row = section.rowAt(plot.y());
                    section.kind() == Section.Kind.ROWS
                            && section.rowHeight() >= 9
                            && row <= section.rowAt(plot.bottom());
                    row++) {
                surface.fill(
                        new Rect(plot.x(), section.y(row + 1.0) - 1, plot.width(), 1),
                        palette.grid().faded(0.45));
            }
        }
    }

    private void paintShape(Shape shape) {
        Rect whole = shape.rect();
        // A pixel is left between bars that can spare it.
        Rect rect = new Rect(
                whole.x(),
                whole.y(),
                whole.width() - (whole.width() > 3 ? 1 : 0),
                whole.height() - (whole.height() > 3.5 ? 1 : 0));
        Colour hue = chart.hue(shape);
        if (shape.hollow() && shape.mark() == Mark.PROJECTED) {
            surface.outline(rect, palette.text(), 1.5, true);
        } else if (shape.hollow()) {
            paintKeptWhole(surface, rect, hue);
            if (shape.task() == chart.selection().task()) {
                surface.outline(rect.inset(-1), palette.text(), 1, false);
            }
        } else {
            if (shape.mark() == Mark.PROMISED && (rect.height() < LEAST_STRIPED || rect.width() < 3 * LEAST_STRIPED)) {
                surface.fill(rect, shape.mark().ground(hue, palette).mixed(hue, 0.4));
            } else {
                shape.mark().paint(surface, rect, hue, palette);
            }
            paintLabel(shape, rect, hue);
            if (shape.job() == chart.selection().job()
                    && (rect.height() >= 4
                            || (shape.task() == chart.selection().task() && shape.mark() != Mark.PROMISED))) {
                surface.outline(
                        rect.inset(-1),
                        palette.text(),
                        shape.task() == chart.selection().task() ? 2 : 1,
                        false);
            }
        }
        if (shape.mark() != Mark.PROJECTED && chart.spotlight().blocks(shape.task())) {
            paintBlocking(surface, rect, palette);
        }
    }

    static void paintBlocking(Surface surface, Rect rect, Palette palette) {
        surface.outline(rect, palette.blocking(), Math.min(3, Math.min(rect.width(), rect.height()) / 2), false);
    }

    static void paintKeptWhole(Surface surface, Rect rect, Colour hue) {
        surface.fill(rect, hue.faded(0.16));
        if (Math.min(rect.width(), rect.height()) >= 4) {
            surface.outline(rect, hue, 1, false);
        }
    }

    private void paintLabel(Shape shape, Rect rect, Colour hue) {
        double right = Math.min(rect.right(), plot.right()) - 2;
        double first = Math.max(rect.x(), plot.x()) + 4;
        double room = right - first;
        if (rect.height() < LEAST_LABELLED || room < 10) {
            return;
        }

        Job job = moment.job(shape.job());
        String id = moment.run().tasks().id(shape.task());
        String label = Stream.of(id + " " + (shape.mark() == Mark.SUSPENDED ? "suspended" : job.name()), id)
                .map(String::strip)
                .filter(text -> surface.width(text, Surface.Type.SMALL) <= room)
                .findFirst()
                .orElse("");
        double width = surface.width(label, Surface.Type.SMALL);
        double playhead = layout.scale.x((double) moment.at());
        // A name steps past the playhead if there is room for it there.
        double left =
                playhead > first && playhead < first + width && playhead + 5 + width <= right ? playhead + 5 : first;
        Colour ground = shape.mark().ground(hue, palette);
        double y = (Math.max(rect.y(), plot.y()) + Math.min(rect.bottom(), plot.bottom())) / 2;
        if (label.isEmpty() || covered(shape, new Rect(left, y - 4, width, 8))) {
            return;
        }
        if (shape.mark().texture() != Texture.SOLID && rect.width() >= 3 * LEAST_STRIPED) {
            double height = Math.min(12, rect.height() - 2);
            surface.fill(new Rect(left - 2, y - height / 2, width + 4, height), ground);
        }
        boolean quiet = chart.spotlight().dims(shape.job(), shape.task());
        surface.text(label, left, y, quiet ? palette.text().faded(0.78) : ground.ink(), Surface.Type.SMALL);
    }

    /** Promises may overlap beyond the backfill window, where the scheduler keeps no books. Half a name is worse than none. */
    private boolean covered(Shape shape, Rect label) {
        List<Shape> shapes = layout.figures().shapes();
        if (shape.mark() != Mark.PROMISED
                || !layout.scale.span().contains(moment.plan().windowEnd())
                || shapes.size() > MOST_COMPARED) {
            return false;
        }
        return shapes.stream()
                .dropWhile(other -> !other.equals(shape))
                .skip(1)
                .anyMatch(other -> !other.hollow() && other.rect().overlaps(label));
    }

    /** The blockers are stacked from the top of a band, the one that ends last outermost. */
    private void paintBlockersInBand(Band band) {
        List<Plan.Slot> blockers = chart.spotlight().blockers().stream()
                .filter(task -> !chart.forecasts() && !hasTile(band, task))
                .map(moment::slot)
                .filter(Objects::nonNull)
                .sorted(Comparator.comparingLong((Plan.Slot slot) -> -slot.end())
                        .thenComparingInt(Plan.Slot::task))
                .toList();
        long above = 0;
        for (Plan.Slot slot : blockers) {
            long amount = slot.allocation()
                    .total(
                            chart.measure(band.section().group()),
                            band.section().group().nodes());
            double top = band.y((double) (band.capacity() - above));
            above += amount;
            if (amount > 0) {
                paintShape(new Shape(
                        slot.job(),
                        slot.task(),
                        moment.mark(slot),
                        false,
                        Rect.between(
                                layout.scale.edge((double) slot.start()),
                                top,
                                layout.scale.edge((double) slot.end()),
                                Math.max(top + 2, band.y((double) Math.max(0, band.capacity() - above))))));
            }
        }
    }

    private boolean hasTile(Band band, int task) {
        return layout.figures().shapes().stream()
                .anyMatch(shape -> shape.task() == task
                        && shape.rect().y() >= band.section().top()
                        && shape.rect().y() < band.section().bottom());
    }

    /** The selected task gets a bar as tall as its share, unless it has a tile; under a plan, with an outline of its forecast. */
    private void paintSelectedInBand(Band band) {
        int task = chart.selection().task();
        if (task < 0 || chart.veil().hides(moment.job(chart.selection().job()))) {
            return;
        }
        Run run = moment.run();
        Plan.Slot slot = chart.forecasts() ? null : moment.slot(task);
        boolean inRun = chart.forecasts() ? run.start(task) != Times.NONE : slot == null && moment.started(task);
        if (slot != null && !hasTile(band, task)) {
            paintInBand(band, slot, chart.mark(slot), false);
        }
        if (chart.outlinesForecast() || (inRun && !hasTile(band, task))) {
            Plan.Slot ran = new Plan.Slot(
                    chart.selection().job(),
                    task,
                    run.start(task),
                    run.end(task),
                    run.allocation(task),
                    run.backfilled(task));
            paintInBand(band, ran, moment.started(task) ? Mark.ofStarted(ran.backfilled()) : Mark.PROJECTED, !inRun);
        }
    }

    private void paintInBand(Band band, Plan.Slot slot, Mark mark, boolean hollow) {
        Group group = band.section().group();
        if (slot.nodes().intersects(group.nodes())) {
            double amount = NodeUse.taken(slot.allocation(), chart.measure(group), group.nodes(), moment.cluster());
            double left = layout.scale.edge((double) slot.start());
            double right = Math.max(left + 5, layout.scale.edge((double) slot.end()));
            double top = Math.rint(Math.min(band.y(amount), band.y(0) - 14));
            paintShape(new Shape(slot.job(), slot.task(), mark, hollow, Rect.between(left, top, right, band.y(0))));
        }
    }

    private void paintSelectedRow() {
        int node = chart.selection().node();
        layout.sections.stream()
                .filter(section -> node >= 0
                        && section.kind() == Section.Kind.ROWS
                        && section.group().nodes().contains(node))
                .forEach(section -> {
                    int row = section.group().rowOf(node);
                    surface.outline(
                            Rect.between(1, section.y(row) - 1, plot.right(), section.y(row + 1.0) + 1),
                            palette.text(),
                            1.5,
                            false);
                });
    }

    private void paintPlayhead() {
        if (layout.scale.span().contains(moment.at())) {
            double x = layout.scale.edge((double) moment.at());
            double from = plot.y();
            for (Section section : layout.sections) {
                // It would cross out the title.
                if (section.kind() == Section.Kind.HEADING) {
                    paintNeedle(x, from, Math.min(section.top(), plot.bottom()));
                    from = Math.max(from, section.top() + section.height());
                }
            }
            paintNeedle(x, from, plot.bottom());
            surface.polygon(
                    new double[] {x - 6, x + 6, x},
                    new double[] {plot.y() - 4, plot.y() - 4, plot.y() + 5},
                    palette.text(),
                    Texture.SOLID);
        }
    }

    private void paintNeedle(double x, double top, double bottom) {
        if (bottom > top) {
            surface.fill(
                    Rect.between(x - 2, top, x + 2, bottom),
                    palette.background().faded(0.6));
            surface.fill(Rect.between(x - 1, top, x + 1, bottom), palette.text());
        }
    }

    private void paintScrollBar() {
        double shown = plot.height() / layout.contentHeight();
        if (shown < 1) {
            double length = Math.max(20, plot.height() * shown);
            double top =
                    plot.y() + (plot.height() - length) * layout.scroll() / (layout.contentHeight() - plot.height());
            surface.fill(
                    new Rect(plot.right() + 2, top, 5, length), palette.muted().faded(0.6));
        }
    }
}

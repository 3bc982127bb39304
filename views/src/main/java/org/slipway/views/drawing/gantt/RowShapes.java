package org.slipway.views.drawing.gantt;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.queue.Plan;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Mark;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;

/** Turns one section of rows into shapes: what ran left of the playhead, and the plan or the forecast right of it. */
final class RowShapes {
    /** With more bars than one for so many square pixels, the run is drawn as density. */
    private static final double PIXELS_PER_BAR = 45;
    /** The steps from the colour of tasks that started in order to that of backfilled ones. */
    private static final int HUES = 64;

    private static final double SUSPENDED_HEIGHT = 16;

    private final Chart chart;
    private final Moment moment;
    private final Section section;
    private final TimeScale scale;
    private final RunRows rows;
    private final List<Shape> shapes;

    RowShapes(Chart chart, Section section, TimeScale scale, List<Shape> shapes) {
        this.chart = chart;
        this.moment = chart.moment();
        this.section = section;
        this.scale = scale;
        this.shapes = shapes;
        rows = chart.summary().rows(section.group(), chart.measure(section.group()));
    }

    /** Adds every shape, but for a run that is too dense for them, which goes to {@code pictures}. */
    void addAll(Consumer<Supplier<Density>> pictures) {
        if (dense()) {
            pictures.accept(this::density);
        } else {
            addRun();
        }
        if (chart.forecasts()) {
            addUnderWay();
        } else {
            addPlan();
        }
    }

    private boolean dense() {
        double until =
                chart.forecasts() ? scale.span().to() : Math.min(scale.span().to(), (double) moment.at());
        double width = scale.x(until) - scale.plot().x();
        return width > 0
                && rows.startingWithin(new TimeSpan(scale.span().from(), until)) * PIXELS_PER_BAR
                        > Math.max(width, scale.plot().width() / 4)
                                * Math.min(section.height(), scale.plot().height());
    }

    private void addRun() {
        double until =
                chart.forecasts() || chart.outlinesForecast() ? scale.span().to() : (double) moment.at();
        for (Bar bar : rows.near(scale.span().from(), until)) {
            if (bar.end() <= moment.at()) {
                add(bar, Mark.ofStarted(moment.run().backfilled(bar.task())), false);
            } else if (bar.start() > moment.at()
                    && (chart.forecasts() || bar.task() == chart.selection().task())) {
                add(bar, Mark.PROJECTED, !chart.forecasts());
            }
        }
    }

    /** In a forecast, the tasks that are under way last as long as they do in the run. */
    private void addUnderWay() {
        for (Bar bar : rows.near((double) moment.at(), (double) moment.at())) {
            if (bar.end() > moment.at()) {
                Plan.Slot slot = moment.slot(bar.task());
                add(bar, slot == null ? Mark.ofStarted(moment.run().backfilled(bar.task())) : chart.mark(slot), false);
            }
        }
    }

    /** Running tasks keep the lanes that they have in the run, and last until their limit, as the scheduler believes. */
    private void addPlan() {
        Lanes lanes = new Lanes(moment.cluster(), section.group(), chart.measure(section.group()));
        for (Bar bar : rows.near((double) moment.at(), (double) moment.at())) {
            Plan.Slot slot = bar.end() > moment.at() ? moment.slot(bar.task()) : null;
            if (slot != null) {
                lanes.keepClearOf(bar.until(slot.end()));
                add(bar.until(slot.end()), chart.mark(slot), false);
            }
        }
        chart.summary()
                .plan(moment)
                .slotsIn(section.group(), chart.veil())
                .filter(slot -> !moment.started(slot.task()))
                .forEach(slot -> {
                    if (moment.plan().wholeNodes() && slot.start() > moment.at()) {
                        outlineWholeNodes(slot);
                    }
                    lanes.place(
                            slot.task(),
                            slot.start(),
                            slot.end(),
                            slot.allocation(),
                            bar -> add(bar, chart.mark(slot), false));
                });
    }

    private void outlineWholeNodes(Plan.Slot slot) {
        NodeSet nodes = slot.allocation().nodes().intersection(section.group().nodes());
        for (int r = 0; r < nodes.rangeCount(); r++) {
            int row = section.group().rowOf(nodes.from(r));
            add(
                    new Bar(slot.task(), slot.start(), slot.end(), row, (double) row + nodes.to(r) - nodes.from(r)),
                    Mark.PROMISED,
                    true);
        }
    }

    private void add(Bar bar, Mark mark, boolean hollow) {
        double bottom = section.y(bar.bottom());
        double top = section.y(bar.top());
        if (mark == Mark.SUSPENDED) {
            // It keeps to the foot of its place, and leaves the rest to the job that has its cores.
            top = Math.max(top, bottom - Math.min(SUSPENDED_HEIGHT, Math.max(4, (bottom - top) / 2)));
        }
        if (bar.end() < scale.span().from()
                || bar.start() > scale.span().to()
                || bottom < scale.plot().y()
                || top > scale.plot().bottom()) {
            return;
        }
        double left = scale.edge((double) bar.start());
        Rect rect = Rect.between(left, top, Math.max(left + 1, scale.edge((double) bar.end())), bottom);
        Shape shape = new Shape(moment.run().tasks().jobOf(bar.task()), bar.task(), mark, hollow, rect);
        Shape last = shapes.isEmpty() ? null : shapes.get(shapes.size() - 1);
        if (last != null && continues(last, shape)) {
            shapes.set(shapes.size() - 1, last.at(Rect.between(left, last.rect().y(), rect.right(), bottom)));
        } else {
            shapes.add(shape);
        }
    }

    /** Neighbouring tasks of an array that start and end together are one bar. */
    private static boolean continues(Shape last, Shape next) {
        return last.job() == next.job()
                && last.mark() == next.mark()
                && last.hollow() == next.hollow()
                && last.rect().x() == next.rect().x()
                && last.rect().width() == next.rect().width()
                && Math.abs(last.rect().bottom() - next.rect().y()) < 0.01;
    }

    /** The run as a picture, with a cell for each row and column, as strong as the row is full. */
    private Density density() {
        int first = section.rowAt(scale.plot().y());
        int count = section.rowAt(scale.plot().bottom()) + 1 - first;
        int pastColumns = (int) IntStream.range(0, scale.columns())
                .filter(column -> scale.columnTime(column) < moment.at())
                .count();
        int columns = chart.forecasts() ? scale.columns() : Math.max(1, pastColumns);
        double until =
                chart.forecasts() ? scale.span().to() : Math.max(scale.span().from(), scale.columnTime(pastColumns));
        int[] argb = new int[columns * count];
        Palette palette = chart.palette();
        int[] hues = IntStream.rangeClosed(0, HUES)
                .map(hue -> palette.running()
                        .mixed(palette.backfilled(), (double) hue / HUES)
                        .rgb())
                .toArray();
        Colour projected = palette.muted().faded(0.4);
        double strength = chart.spotlight().dims() ? 0.4 : 1;

        List<RunRows.RowUsage> usages = rows.usage(first, count);
        for (int row = 0; row < count; row++) {
            RunRows.RowUsage usage = usages.get(row);
            double[] inOrder = usage.inOrder().columns(scale, scale.span().from(), until);
            double[] backfilled = usage.backfilled().columns(scale, scale.span().from(), until);
            for (int column = 0; column < columns; column++) {
                double total = inOrder[column] + backfilled[column];
                boolean past = column < pastColumns && total > 0;
                int rgb = past ? hues[(int) (HUES * backfilled[column] / total + 0.5)] : projected.rgb();
                double opacity = (total < 1 ? total : 1) * strength * (past ? 1 : projected.opacity());
                argb[row * columns + column] = (int) (255 * opacity + 0.5) << 24 | rgb;
            }
        }
        return new Density(
                argb,
                columns,
                new Rect(
                        scale.plot().x(),
                        section.y(first),
                        (double) columns * TimeScale.COLUMN,
                        section.y(first + count) - section.y(first)));
    }

    /** Rows of ARGB cells, and where they go. */
    @SuppressWarnings("ArrayRecordComponent") // Pixels are passed on, never compared.
    record Density(int[] argb, int columns, Rect rect) {}
}

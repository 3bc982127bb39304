package org.slipway.views.gantt;

import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.input.MouseEvent;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.ReservationEdit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.views.drawing.Mark;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.gantt.GanttLayout;
import org.slipway.views.drawing.gantt.TimeScale;

/** An edit that is being dragged in the chart: a maintenance window, or the end of a job's time limit. */
final class Sketch {
    private static final double GRIP = 5;

    private final GanttLayout layout;
    private final Snapshot snapshot;
    private final Point2D from;
    private final Optional<Grip> grip;

    private record Grip(Job job, long start, Rect bar) {}

    private Sketch(GanttLayout layout, Snapshot snapshot, Point2D from, Optional<Grip> grip) {
        this.layout = layout;
        this.snapshot = snapshot;
        this.from = from;
        this.grip = grip;
    }

    /** With Shift, a window; on the end of a running or promised job, its limit; and else none. */
    static Optional<Sketch> at(MouseEvent event, GanttLayout layout, Moment moment) {
        Point2D point = new Point2D(event.getX(), event.getY());
        Optional<Grip> grip = event.isShiftDown()
                ? Optional.empty()
                : layout.figures().shapes().stream()
                        .filter(shape -> Math.abs(shape.rect().right() - GRIP / 2 - point.getX()) <= GRIP
                                && shape.rect().width() > 3 * GRIP
                                && point.getY() >= shape.rect().y()
                                && point.getY() < shape.rect().bottom()
                                && shape.job() < moment.run().snapshot().jobs().size())
                        .flatMap(shape -> Stream.ofNullable(moment.slot(shape.task()))
                                .filter(slot -> Math.abs(layout.scale().x((double) slot.end())
                                                - shape.rect().right())
                                        < 2)
                                .map(slot -> new Grip(moment.job(slot.job()), slot.start(), shape.rect())))
                        .findFirst();
        return layout.scale().plot().contains(point.getX(), point.getY()) && (event.isShiftDown() || grip.isPresent())
                ? Optional.of(new Sketch(layout, moment.run().snapshot(), point, grip))
                : Optional.empty();
    }

    boolean stretches() {
        return grip.isPresent();
    }

    /** Rounded as finely as the zoom lets one point. */
    static long round(TimeScale scale, double seconds) {
        double perPixel = scale.span().length() / scale.plot().width();
        long step = perPixel < 15
                ? Times.MINUTE
                : perPixel < 60 ? 5 * Times.MINUTE : perPixel < 400 ? 15 * Times.MINUTE : Times.HOUR;
        return Math.round(seconds / step) * step;
    }

    private long time(double x) {
        return Math.max(
                snapshot.now(),
                round(
                                layout.scale(),
                                layout.scale().time(x) + snapshot.timeBase().origin())
                        - snapshot.timeBase().origin());
    }

    private long limit(Grip held, Point2D to) {
        return Math.max(Times.MINUTE, round(layout.scale(), layout.scale().time(to.getX()) - held.start()));
    }

    private NodeSet nodes(Point2D to) {
        return layout.nodesBetween(Math.min(from.getY(), to.getY()), Math.max(from.getY(), to.getY()));
    }

    /** Empty while there is nothing to it. */
    Optional<Edit> edit(Point2D to) {
        long start = time(Math.min(from.getX(), to.getX()));
        long end = time(Math.max(from.getX(), to.getX()));
        return grip.<Edit>map(held -> new JobEdit.SetLimit(held.job().id(), limit(held, to)))
                .or(() -> end == start || nodes(to).isEmpty()
                        ? Optional.empty()
                        : Optional.of(new ReservationEdit.Reserve(
                                snapshot.unusedReservationName("maintenance"),
                                start,
                                end,
                                snapshot.cluster().hostList(nodes(to)),
                                true)));
    }

    void paint(Surface surface, Point2D to, Palette palette) {
        surface.clipped(
                layout.scale().plot(),
                () -> grip.ifPresentOrElse(
                        held -> surface.outline(
                                Rect.between(
                                        held.bar().x(),
                                        held.bar().y(),
                                        layout.scale().edge((double) held.start() + limit(held, to)),
                                        held.bar().bottom()),
                                palette.text(),
                                2,
                                true),
                        () -> layout.places(
                                        nodes(to),
                                        time(Math.min(from.getX(), to.getX())),
                                        time(Math.max(from.getX(), to.getX())))
                                .forEach(rect -> Mark.RESERVED.paint(surface, rect, palette.reserved(), palette))));
    }
}

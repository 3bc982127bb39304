package org.slipway.views.drawing.gantt;

import java.util.Comparator;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.views.drawing.Mark;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;

/** Paints where no job may start: advance reservations, and nodes that are drained or down. */
final class Closures {
    private Closures() {}

    static void paint(Surface surface, GanttLayout layout) {
        Moment moment = layout.chart.moment();
        Snapshot snapshot = moment.run().snapshot();
        layout.places(
                        snapshot.cluster().all().minus(snapshot.cluster().up()),
                        moment.run().begin(),
                        Times.FOREVER)
                .forEach(rect -> paint(surface, layout, rect, Mark.OUTAGE));
        // The scheduler knows neither of an outage to come, nor when one will end.
        snapshot.outages().stream()
                .filter(outage -> outage.start() <= moment.at())
                .flatMap(outage -> layout
                        .places(
                                outage.nodes(),
                                outage.start(),
                                outage.covers(moment.at()) ? Times.FOREVER : outage.end())
                        .stream())
                .forEach(rect -> paint(surface, layout, rect, Mark.OUTAGE));
        for (AdvanceReservation reservation : moment.reservations()) {
            layout.places(reservation.nodes(), reservation.start(), reservation.end())
                    .forEach(rect -> paint(surface, layout, rect, Mark.RESERVED));
        }
    }

    private static void paint(Surface surface, GanttLayout layout, Rect rect, Mark mark) {
        Palette palette = layout.chart.palette();
        if (rect.height() < 3) {
            surface.fill(rect, mark.hue(palette).faded(0.6));
        } else {
            mark.paint(surface, rect, mark.hue(palette), palette);
        }
    }

    /** Comes after the jobs, since one that is already running may cover a reservation. */
    static void paintEdges(Surface surface, GanttLayout layout) {
        Palette palette = layout.chart.palette();
        for (AdvanceReservation reservation : layout.chart.moment().reservations()) {
            for (Rect rect : layout.places(reservation.nodes(), reservation.start(), reservation.end())) {
                if (layout.chart.spotlight().reservations().contains(reservation.name())) {
                    GanttPainter.paintBlocking(surface, rect, palette);
                } else if (rect.height() >= 3) {
                    surface.outline(rect, palette.reserved(), 1.5, false);
                }
            }
        }
    }

    /** Names each reservation once, on its largest piece in view. */
    static void paintNames(Surface surface, GanttLayout layout) {
        Palette palette = layout.chart.palette();
        Rect plot = layout.scale.plot();
        for (AdvanceReservation reservation : layout.chart.moment().reservations()) {
            layout.places(reservation.nodes(), reservation.start(), reservation.end()).stream()
                    .map(rect -> Rect.between(
                            Math.max(plot.x(), rect.x()),
                            Math.max(plot.y(), rect.y()),
                            Math.min(plot.right(), rect.right()),
                            Math.min(plot.bottom(), rect.bottom())))
                    .filter(rect -> rect.height() >= 14)
                    .max(Comparator.comparingDouble(Rect::height))
                    .ifPresent(rect -> {
                        double width = surface.width(reservation.name(), Surface.Type.SMALL) + 8;
                        double x = Math.max(
                                plot.x(), Math.min(plot.right() - width, rect.x() + (rect.width() - width) / 2));
                        Rect plate = new Rect(
                                Math.rint(x), Math.rint(rect.y() + rect.height() / 2 - 7), Math.rint(width), 15);
                        surface.fill(plate, palette.background());
                        surface.outline(plate, palette.reserved(), 1, false);
                        surface.text(
                                reservation.name(), plate.x() + 4, plate.y() + 7, palette.text(), Surface.Type.SMALL);
                    });
        }
    }
}

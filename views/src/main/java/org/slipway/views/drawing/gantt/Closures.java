package org.slipway.views.drawing.gantt;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Resource;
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
        NodeSet out = moment.cluster().all().minus(moment.cluster().up());
        for (Section section : layout.sections) {
            places(layout, section, out, moment.run().begin(), Times.FOREVER)
                    .forEach(rect -> paint(surface, layout, rect, Mark.OUTAGE));
            for (AdvanceReservation reservation : moment.reservations()) {
                places(layout, section, reservation.nodes(), reservation.start(), reservation.end())
                        .forEach(rect -> paint(surface, layout, rect, Mark.RESERVED));
            }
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

    /** Names each reservation once, on its largest piece in view. */
    static void paintNames(Surface surface, GanttLayout layout) {
        Palette palette = layout.chart.palette();
        Rect plot = layout.scale.plot();
        for (AdvanceReservation reservation : layout.chart.moment().reservations()) {
            layout.sections.stream()
                    .flatMap(section ->
                            places(layout, section, reservation.nodes(), reservation.start(), reservation.end())
                                    .stream())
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

    /** In rows, the nodes themselves; in a band, their share, hanging from the top. */
    private static List<Rect> places(GanttLayout layout, Section section, NodeSet all, long start, long end) {
        NodeSet nodes = all.intersection(section.group().nodes());
        if (nodes.isEmpty()
                || section.kind() == Section.Kind.HEADING
                || end < layout.scale.span().from()
                || start > layout.scale.span().to()) {
            return List.of();
        }
        double left = layout.scale.edge((double) start);
        double right = Math.max(left + 1, layout.scale.edge((double) end));
        if (section.kind() == Section.Kind.BAND) {
            Cluster cluster = layout.chart.moment().cluster();
            Resource measure = layout.chart.view().measure();
            double share = (double) cluster.total(measure, nodes)
                    / Math.max(1, cluster.total(measure, section.group().nodes()));
            return share == 0
                    ? List.of()
                    : List.of(
                            new Rect(left, section.top() + 3, right - left, Math.ceil((section.height() - 4) * share)));
        }
        return IntStream.range(0, nodes.rangeCount())
                .mapToObj(r -> {
                    int row = section.group().rowOf(nodes.from(r));
                    return Rect.between(
                            left, section.y(row), right, section.y((double) row + nodes.to(r) - nodes.from(r)));
                })
                .toList();
    }
}

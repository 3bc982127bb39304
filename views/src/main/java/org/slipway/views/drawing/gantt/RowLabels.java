package org.slipway.views.drawing.gantt;

import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.resource.Resource;
import org.slipway.views.drawing.Group;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Site;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.Texture;

/** The names at the left of the chart, and the headings of open groups. */
final class RowLabels {
    private static final double INDENT = 10;
    private static final double ARROW = 14;
    private static final double LEAST_SPACING = 11;

    private RowLabels() {}

    static double width(Surface surface, Chart chart) {
        Site site = chart.moment().site();
        Cluster cluster = chart.moment().cluster();
        Stream<String> names = site.racks().stream()
                .map(rack -> cluster.node(rack.nodes().last()).name());
        Stream<Group> closed = site.groups().stream()
                .flatMap(group -> chart.view().open().contains(group) ? group.racks().stream() : Stream.of(group));
        return Math.max(
                names.mapToDouble(name -> surface.width(name, Surface.Type.SMALL))
                                .max()
                                .orElse(0)
                        + 2 * INDENT,
                closed.mapToDouble(group -> Math.max(
                                        84,
                                        Math.min(
                                                130,
                                                surface.width(
                                                        group.label(),
                                                        group.racks().isEmpty()
                                                                ? Surface.Type.NORMAL
                                                                : Surface.Type.STRONG)))
                                + 2 * INDENT
                                + ARROW)
                        .max()
                        .orElse(0));
    }

    static void paint(Surface surface, GanttLayout layout) {
        Palette palette = layout.chart.palette();
        Rect plot = layout.scale.plot();
        for (Section section : layout.sections) {
            switch (section.kind()) {
                case BAND -> paintBandLabel(surface, layout, section);
                case ROWS -> paintNodeNames(surface, layout, section);
                case HEADING -> {
                    double x = 6 + section.level() * INDENT;
                    double y = section.top() + section.height() / 2;
                    surface.fill(new Rect(0, section.top(), plot.right(), section.height()), palette.subtle());
                    surface.polygon(
                            new double[] {x, x + 8, x + 4},
                            new double[] {y - 3, y - 3, y + 3},
                            palette.muted(),
                            Texture.SOLID);
                    String title = section.group().label() + ", "
                            + layout.chart
                                    .moment()
                                    .site()
                                    .describeNodes(section.group().nodes().size())
                            + inMeasure(layout.chart, section.group());
                    surface.text(
                            surface.fitted(title, plot.right() - x - ARROW, Surface.Type.SMALL),
                            x + ARROW,
                            y,
                            palette.text(),
                            Surface.Type.SMALL);
                }
            }
            surface.fill(
                    new Rect(0, section.bottom() - 1, section.kind() == Section.Kind.ROWS ? plot.x() : plot.right(), 1),
                    palette.grid());
        }
    }

    private static void paintBandLabel(Surface surface, GanttLayout layout, Section section) {
        Palette palette = layout.chart.palette();
        boolean twoLines = section.height() >= 36;
        double x = 6 + section.level() * INDENT;
        double y = section.top() + section.height() / 2 - (twoLines ? 8 : 0);
        double room = layout.scale.plot().x() - x - ARROW - 2;
        Surface.Type type = section.level() == 0 ? Surface.Type.STRONG : Surface.Type.SMALL;
        surface.polygon(
                new double[] {x + 1, x + 7, x + 1}, new double[] {y - 4, y, y + 4}, palette.muted(), Texture.SOLID);
        surface.text(surface.fitted(section.group().label(), room, type), x + ARROW, y, palette.text(), type);
        if (twoLines) {
            Resource measure = layout.chart.measure(section.group());
            String size = measure.describe(layout.chart
                    .moment()
                    .cluster()
                    .total(measure, section.group().nodes()));
            surface.text(
                    surface.fitted(size, room, Surface.Type.SMALL),
                    x + ARROW,
                    y + 16,
                    palette.muted(),
                    Surface.Type.SMALL);
        }
    }

    private static void paintNodeNames(Surface surface, GanttLayout layout, Section section) {
        Chart chart = layout.chart;
        Rect plot = layout.scale.plot();
        int every = Integer.highestOneBit((int) Math.ceil(LEAST_SPACING / section.rowHeight()) * 2 - 1);
        for (int row = section.rowAt(plot.y()) / every * every; row <= section.rowAt(plot.bottom()); row += every) {
            Node node = chart.moment().cluster().node(section.group().nodeAt(row));
            String name = surface.fitted(node.name(), plot.x() - 10, Surface.Type.SMALL);
            double y = section.y(row) + Math.max(section.rowHeight(), LEAST_SPACING) / 2;
            if (y + 4 <= section.bottom()) {
                surface.text(
                        name,
                        plot.x() - 6 - surface.width(name, Surface.Type.SMALL),
                        y,
                        node.state() == Node.State.UP
                                ? chart.palette().muted()
                                : chart.palette().outage(),
                        Surface.Type.SMALL);
            }
        }
    }

    private static String inMeasure(Chart chart, Group group) {
        Resource measure = chart.measure(group);
        return measure == Resource.CORES ? "" : "; heights are " + measure.plural();
    }
}

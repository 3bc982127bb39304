package org.slipway.views.drawing.gantt;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.resource.Resource;
import org.slipway.views.drawing.Mark;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Site;
import org.slipway.views.drawing.Surface;

/** A chart at one size: where everything goes, and what is under a point. */
public final class GanttLayout {
    static final double AXIS = CalendarAxis.HEIGHT;
    private static final double SCROLL_BAR = 8;

    final Chart chart;
    final Rect bounds;
    final TimeScale scale;
    final Footer footer;
    final OldPlaces oldPlaces;
    /** Those in view, in the chart's own pixels. */
    final List<Section> sections = new ArrayList<>();

    final List<RowShapes.Density> densities = new ArrayList<>();
    private final List<Section> stacked;
    private final List<Shape> shapes = new ArrayList<>();
    private final List<Band> bands = new ArrayList<>();
    private final double scroll;

    /** The surface is only asked how wide texts are. */
    public GanttLayout(Surface surface, Chart chart, double width, double height) {
        this.chart = chart;
        bounds = new Rect(0, 0, width, height);

        double gutter = Math.ceil(Math.min(width / 4, RowLabels.width(surface, chart)));
        footer = new Footer(surface, chart, width, height, width - gutter - SCROLL_BAR);
        scale = new TimeScale(
                chart.view().span(),
                Rect.between(gutter, AXIS, Math.max(gutter + 1, width - SCROLL_BAR), Math.max(AXIS + 1, footer.top())));
        Site site = chart.moment().site();
        boolean titled = !site.small()
                || site.groups().size() > 1
                || chart.measure(site.groups().get(0)) != Resource.CORES;
        stacked = Section.stack(site, chart.view(), scale.plot().height(), titled);
        scroll = Math.rint(Math.max(
                0,
                Math.min(chart.view().scroll(), contentHeight() - scale.plot().height())));
        stacked.stream()
                .map(section -> section.moved(AXIS - scroll))
                .filter(section ->
                        section.bottom() > AXIS && section.top() < scale.plot().bottom())
                .forEach(this::lay);
        shapes.sort(Comparator.comparingInt(this::layer));
        oldPlaces = new OldPlaces(chart, sections, scale);
    }

    private void lay(Section section) {
        sections.add(section);
        if (section.kind() == Section.Kind.BAND) {
            Band band = Band.of(chart, section, scale);
            bands.add(band);
            shapes.addAll(band.shapes(chart, scale));
        } else if (section.kind() == Section.Kind.ROWS) {
            new RowShapes(chart, section, scale, shapes).addAll(density -> densities.add(density.get()));
        }
    }

    /** Later layers are painted over earlier ones. */
    private int layer(Shape shape) {
        int layer = switch (shape.mark()) {
            case PROJECTED -> 0;
            case PROMISED -> shape.hollow() ? 1 : 2;
            case SUSPENDED -> 4;
            default -> 3;
        };
        return shape.job() == chart.selection().job()
                ? layer + 10
                : chart.spotlight().blocks(shape.task()) && layer > 0 ? layer + 5 : layer;
    }

    public TimeScale scale() {
        return scale;
    }

    public Figures figures() {
        return new Figures(Collections.unmodifiableList(shapes), Collections.unmodifiableList(bands));
    }

    /** The view's scroll, held to what there is to scroll through. */
    public double scroll() {
        return scroll;
    }

    public double contentHeight() {
        return stacked.get(stacked.size() - 1).bottom();
    }

    /** The scroll that puts a node's row in the middle. */
    public double scrollTo(int node) {
        return stacked.stream()
                .filter(section -> section.kind() != Section.Kind.HEADING
                        && section.group().nodes().contains(node))
                .mapToDouble(section ->
                        section.y(section.group().rowOf(node)) - scale.plot().height() / 2)
                .findFirst()
                .orElse(scroll);
    }

    public Hit hit(double x, double y) {
        long time = Math.round(scale.time(x));
        if (y < AXIS || y >= scale.plot().bottom()) {
            Hit.Area below = footer.clearsAt(x, y) ? Hit.Area.CLEAR : Hit.Area.FOOTER;
            return new Hit(y < AXIS ? Hit.Area.AXIS : below, time, null, -1, null, Map.of(), footer.reasonAt(x, y));
        }
        Hit.Area area = x < scale.plot().x() ? Hit.Area.LABELS : Hit.Area.PLOT;
        Section section = sections.stream()
                .filter(one -> y >= one.top() && y < one.bottom())
                .findFirst()
                .orElse(null);
        if (section == null) {
            return new Hit(area, time, null, -1, null, Map.of(), null);
        }
        if (section.kind() == Section.Kind.ROWS) {
            return new Hit(
                    area,
                    time,
                    area == Hit.Area.PLOT ? shapeAt(x, y) : null,
                    section.group().nodeAt(section.rowAt(y)),
                    null,
                    Map.of(),
                    null);
        }
        int column = Math.min(scale.columns() - 1, (int) ((x - scale.plot().x()) / TimeScale.COLUMN));
        Map<Mark, Long> amounts = bands.stream()
                .filter(band -> area == Hit.Area.PLOT && band.section().equals(section))
                .findFirst()
                .map(band -> band.amounts(column))
                .orElse(Map.of());
        return new Hit(area, time, area == Hit.Area.PLOT ? shapeAt(x, y) : null, -1, section.group(), amounts, null);
    }

    /** The nodes whose rows lie between two heights, with all of any band there. */
    public NodeSet nodesBetween(double top, double bottom) {
        return sections.stream()
                .filter(section ->
                        section.kind() != Section.Kind.HEADING && section.top() <= bottom && section.bottom() > top)
                .map(section -> section.kind() == Section.Kind.BAND
                        ? section.group().nodes()
                        : NodeSet.of(IntStream.rangeClosed(section.rowAt(top), section.rowAt(bottom))
                                .map(section.group()::nodeAt)
                                .toArray()))
                .reduce(NodeSet.EMPTY, NodeSet::union);
    }

    private @Nullable Shape shapeAt(double x, double y) {
        for (int i = shapes.size() - 1; i >= 0; i--) {
            if (shapes.get(i).rect().contains(x, y)) {
                return shapes.get(i);
            }
        }
        return null;
    }

    /** Where some nodes are for a time: in rows, the nodes themselves; in a band, their share, hanging from the top. */
    public List<Rect> places(NodeSet nodes, long start, long end) {
        return sections.stream()
                .flatMap(section -> places(section, nodes, start, end).stream())
                .toList();
    }

    private List<Rect> places(Section section, NodeSet all, long start, long end) {
        NodeSet nodes = all.intersection(section.group().nodes());
        if (nodes.isEmpty()
                || section.kind() == Section.Kind.HEADING
                || end < scale.span().from()
                || start > scale.span().to()) {
            return List.of();
        }
        double left = scale.edge((double) start);
        double right = Math.max(left + 1, scale.edge((double) end));
        if (section.kind() == Section.Kind.BAND) {
            Cluster cluster = chart.moment().cluster();
            Resource measure = chart.measure(section.group());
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

package org.slipway.views.drawing.gantt;

import java.util.ArrayList;
import java.util.List;
import org.slipway.views.drawing.Group;
import org.slipway.views.drawing.Site;

/** A group's part of the chart's height. */
public record Section(Group group, Kind kind, int level, double top, double height) {
    private static final double HEADING = 18;
    private static final double THINNEST_ROW = 3;
    private static final double TALLEST_ROW = 90;

    /** How the group is shown. */
    public enum Kind {
        /** As one band of capacity. */
        BAND,
        /** The title above its racks or rows. */
        HEADING,
        /** A row for each node. */
        ROWS
    }

    private record Wish(Group group, Kind kind, int level, double least, double weight) {}

    /** Shares a height among the open and closed groups, from 0 down. They take more if they must, or are zoomed. */
    static List<Section> stack(Site site, ChartView view, double height, boolean titled) {
        List<Wish> wishes = new ArrayList<>();
        site.groups().forEach(group -> wish(group, 0, site, view, titled, wishes));
        double spare =
                Math.max(0, height - wishes.stream().mapToDouble(Wish::least).sum());
        double weights = wishes.stream().mapToDouble(Wish::weight).sum();
        List<Section> sections = new ArrayList<>();
        double top = 0;
        for (Wish wish : wishes) {
            double own = wish.kind() == Kind.HEADING
                    ? HEADING
                    : (wish.least() + spare * wish.weight() / weights) * view.rowZoom();
            own = Math.floor(
                    wish.kind() == Kind.ROWS
                            ? Math.min(
                                    own,
                                    TALLEST_ROW
                                            * view.rowZoom()
                                            * wish.group().nodes().size())
                            : own);
            sections.add(new Section(wish.group(), wish.kind(), wish.level(), top, own));
            top += own;
        }
        return sections;
    }

    private static void wish(Group group, int level, Site site, ChartView view, boolean titled, List<Wish> wishes) {
        int nodes = group.nodes().size();
        if (!view.open().contains(group)) {
            wishes.add(new Wish(group, Kind.BAND, level, level == 0 ? 48 : 22, Math.sqrt(nodes)));
            return;
        }
        if (titled) {
            wishes.add(new Wish(group, Kind.HEADING, level, HEADING, 0));
        }
        if (group.racks().isEmpty()) {
            // One rack that was opened by hand is there to be read, so its rows are taller than when all are open.
            double least = site.small() || view.open().size() > 6 ? THINNEST_ROW : 4 * THINNEST_ROW;
            wishes.add(new Wish(group, Kind.ROWS, level, least * nodes, nodes));
        }
        group.racks().forEach(rack -> wish(rack, level + 1, site, view, titled, wishes));
    }

    Section moved(double by) {
        return new Section(group, kind, level, top + by, height);
    }

    public double bottom() {
        return top + height;
    }

    public double rowHeight() {
        return height / group.nodes().size();
    }

    /** Where a row begins. Edges are on whole pixels unless the lanes are too thin for that. */
    double y(double row) {
        double y = top + row * rowHeight();
        return row == Math.rint(row) ? Math.round(y) : y;
    }

    int rowAt(double y) {
        return (int) Math.max(0, Math.min(group.nodes().size() - 1, (y - top) / rowHeight()));
    }
}

package org.slipway.views.drawing.study;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.study.maintenance.Approach;
import org.slipway.model.study.maintenance.Downtime;
import org.slipway.model.study.maintenance.Maintenance;
import org.slipway.model.study.maintenance.WorkingHours;
import org.slipway.model.time.TimeBase;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Legend;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.gantt.CalendarAxis;
import org.slipway.views.drawing.gantt.TimeScale;
import org.slipway.views.drawing.gantt.TimeSpan;

/** When which nodes are down: a band for each approach, with the nodes in order from its top, on one axis of time. */
public record MaintenanceChart(Maintenance plan, Palette palette) {
    private static final double LEFT = 112;
    private static final double GAP = 8;

    /** Gives a description of each step, by its place. */
    public Map<Rect, String> paint(Surface surface, Rect bounds) {
        Snapshot snapshot = plan.site().edited();
        List<Legend.Key> keys = new ArrayList<>(List.of(
                Legend.Key.plain("Nodes down, in their order", palette.running()),
                Legend.Key.plain("Down, breaking a constraint", palette.blocking())));
        if (!plan.work().hours().equals(WorkingHours.ALWAYS)) {
            keys.add(Legend.Key.plain("Outside the allowed hours", closed()));
        }
        Legend legend = new Legend(surface, keys, bounds.width() - LEFT - 24);
        Rect plot = Rect.between(
                LEFT,
                CalendarAxis.HEIGHT,
                Math.max(LEFT + 1, bounds.right() - 12),
                Math.max(CalendarAxis.HEIGHT + 1, bounds.bottom() - legend.height() - 6));
        long last = plan.approaches().stream().mapToLong(Approach::finish).max().orElseThrow();
        TimeScale scale = new TimeScale(
                new TimeSpan((double) snapshot.now(), (double) last + (last - snapshot.now()) / 50.0), plot);
        CalendarAxis axis = new CalendarAxis(scale, snapshot.timeBase());
        surface.fill(bounds, palette.background());
        shadeClosedHours(surface, scale, snapshot.timeBase());
        axis.paintGrid(surface, palette);
        axis.paintLabels(surface, palette);
        legend.paint(surface, LEFT, plot.bottom() + 4, palette);
        Map<Rect, String> places = new LinkedHashMap<>();
        double height = plot.height() / plan.approaches().size();
        for (int row = 0; row < plan.approaches().size(); row++) {
            Rect band = new Rect(plot.x(), plot.y() + row * height, plot.width(), height);
            surface.fill(new Rect(0, Math.rint(band.y()), plot.right(), 1), palette.grid());
            places.putAll(paintBand(surface, plan.approaches().get(row), band, scale));
        }
        surface.fill(new Rect(0, Math.rint(plot.bottom()), plot.right(), 1), palette.grid());
        return places;
    }

    private Colour closed() {
        return palette.muted().faded(0.16);
    }

    private void shadeClosedHours(Surface surface, TimeScale scale, TimeBase clock) {
        Rect plot = scale.plot();
        int from = 0;
        for (int column = 0; column <= (int) plot.width(); column++) {
            long time = (long) scale.time(plot.x() + column);
            if (column == (int) plot.width() || plan.work().hours().allows(clock, time, time + 1)) {
                if (column > from) {
                    surface.fill(new Rect(plot.x() + from, plot.y(), column - from, plot.height()), closed());
                }
                from = column + 1;
            }
        }
    }

    private Map<Rect, String> paintBand(Surface surface, Approach approach, Rect band, TimeScale scale) {
        Snapshot snapshot = plan.site().edited();
        surface.text(approach.name(), 10, band.y() + band.height() / 2, palette.text(), Surface.Type.STRONG);
        int[] all = plan.work().nodes().stream().toArray();
        double each = Math.max(0, band.height() - GAP) / all.length;
        Map<Rect, String> places = new LinkedHashMap<>();
        for (Downtime step : approach.steps()) {
            double left = scale.x((double) step.start());
            double width = Math.max(2, scale.x((double) step.end()) - left);
            String text = StringUtils.abbreviate(snapshot.cluster().hostList(step.nodes()), 120) + "\n"
                    + snapshot.timeBase().brief(step.start()) + " to "
                    + snapshot.timeBase().brief(step.end());
            for (int range = 0; range < step.nodes().rangeCount(); range++) {
                int first = step.nodes().from(range);
                double top = band.y() + GAP / 2 + Arrays.binarySearch(all, first) * each;
                Rect rect = new Rect(left, top, width, Math.max(1, (step.nodes().to(range) - first) * each));
                surface.fill(rect, approach.breaks().isEmpty() ? palette.running() : palette.blocking());
                places.put(rect.inset(-1), text);
            }
        }
        return places;
    }
}

package org.slipway.views.drawing.gantt;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slipway.model.scenario.Period;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Plates;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.Texture;

/** The edits that have a time, as a line across the chart with a label at its foot. Those of one instant share a marker. */
public record EditMarkers(List<Marker> markers) {
    public static final EditMarkers NONE = new EditMarkers(List.of());

    private static final double MOST_WIDTH = 220;
    private static final double KNOB = 6;

    /** The {@code label} is missing where there is no room for it. */
    public record Marker(long time, List<String> edits, Rect knob, Optional<Rect> label) {
        boolean covers(double x, double y) {
            return knob.inset(-3).contains(x, y)
                    || label.filter(rect -> rect.contains(x, y)).isPresent();
        }
    }

    /** Returns where they went. */
    public static EditMarkers paint(Surface surface, GanttLayout layout) {
        Moment moment = layout.chart.moment();
        Palette palette = layout.chart.palette();
        Rect plot = layout.scale.plot();
        Plates plates = new Plates(surface, plot);
        List<Period> shown = moment.run().scenario().periods().stream()
                .filter(period ->
                        !period.edits().isEmpty() && layout.scale.span().contains(period.from()))
                .toList();
        shown.forEach(period -> paintLine(surface, layout.scale, period.from(), palette));
        List<Marker> markers = new ArrayList<>();
        for (Period period : shown) {
            double x = layout.scale.edge((double) period.from());
            List<String> edits = period.edits().stream()
                    .map(edit -> edit.describe(moment.timeBase()))
                    .toList();
            String text = surface.fitted(edits.get(0), MOST_WIDTH, Surface.Type.SMALL)
                    + (edits.size() > 1 ? " +" + (edits.size() - 1) : "");
            Optional<Rect> label = plates.put(
                    text, x + KNOB + 1, plot.bottom() - Plates.HEIGHT, palette.believed(), palette.background());
            markers.add(new Marker(
                    period.from(),
                    edits,
                    Rect.between(x - KNOB, plot.bottom() - 2 * KNOB, x + KNOB, plot.bottom()),
                    label));
        }
        return new EditMarkers(markers);
    }

    /** Also for one that is being dragged. */
    public static void paintLine(Surface surface, TimeScale scale, long time, Palette palette) {
        double x = scale.edge((double) time);
        double foot = scale.plot().bottom();
        surface.line(x, scale.plot().y(), x, foot, palette.background().faded(0.7), 4, false);
        surface.line(x, scale.plot().y(), x, foot, palette.believed(), 2, true);
        surface.polygon(
                new double[] {x - KNOB, x, x + KNOB, x},
                new double[] {foot - KNOB, foot - 2 * KNOB, foot - KNOB, foot},
                palette.believed(),
                Texture.SOLID);
    }

    public Optional<Marker> at(double x, double y) {
        return markers.stream().filter(marker -> marker.covers(x, y)).findFirst();
    }
}

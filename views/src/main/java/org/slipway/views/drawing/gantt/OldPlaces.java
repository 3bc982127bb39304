package org.slipway.views.drawing.gantt;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;

/** The outlines of where the jobs that an edit has moved were. */
final class OldPlaces {
    /** With more, the outlines hide the chart, so only the largest are drawn. */
    private static final int MOST = 24;

    private final Chart chart;
    private final TimeScale scale;
    private final List<Band> bands = new ArrayList<>();
    private final List<Shape> shapes = new ArrayList<>();

    OldPlaces(Chart chart, List<Section> sections, TimeScale scale) {
        this.chart = chart;
        this.scale = scale;
        chart.trail().filter(any -> shown(chart)).ifPresent(trail -> sections.forEach(section -> lay(trail, section)));
        shapes.sort(Comparator.comparingDouble(
                shape -> -shape.rect().width() * shape.rect().height()));
    }

    /** Not while a pass is stepped through, nor while they could answer a lesson's question. */
    static boolean shown(Chart chart) {
        return !chart.spotlight().stepping()
                && !chart.veil().asking()
                && chart.trail()
                        .filter(trail -> !trail.moves(chart.outlook()).counts().isEmpty())
                        .isPresent();
    }

    private void lay(Trail trail, Section section) {
        Chart before = chart.before(trail);
        List<Shape> all = new ArrayList<>();
        boolean inBand = section.kind() == Section.Kind.BAND;
        if (inBand) {
            Band band = Band.of(before, section, scale);
            bands.add(band);
            all.addAll(band.shapes(before, scale));
        } else if (section.kind() == Section.Kind.ROWS) {
            new RowShapes(before, section, scale, all).addAll(density -> {});
        }
        Map<Integer, Trail.Move> moved = trail.moves(chart.outlook()).byTask();
        all.stream()
                .filter(shape -> !shape.hollow() && moved.containsKey(shape.task()))
                .filter(shape -> !inBand || moved.get(shape.task()) != Trail.Move.ELSEWHERE)
                .forEach(shapes::add);
    }

    List<Shape> shapes() {
        return shapes.subList(0, Math.min(MOST, shapes.size()));
    }

    /** Each outline is named at its foot, clear of the name of whatever is there now. */
    void paint(Surface surface) {
        Palette palette = chart.palette();
        bands.forEach(band -> band.paintRoof(surface, scale, chart.moment().at(), palette.believed()));
        shapes().forEach(shape -> paint(surface, shape.rect(), palette));
        for (Shape shape : shapes()) {
            Rect rect = shape.rect();
            String name =
                    "was " + chart.trail().orElseThrow().before().run().tasks().id(shape.task());
            double width = surface.width(name, Surface.Type.SMALL) + 6;
            if (rect.height() >= 38 && rect.width() >= width + 4) {
                Rect plate = new Rect(rect.right() - 2 - width, rect.bottom() - 14, width, 12);
                surface.fill(plate, palette.background().faded(0.85));
                surface.text(name, plate.x() + 3, plate.y() + 6, palette.believed(), Surface.Type.SMALL);
            }
        }
    }

    static void paint(Surface surface, Rect rect, Palette palette) {
        surface.outline(rect, palette.believed(), Math.min(1.5, rect.height() / 2), true);
    }
}

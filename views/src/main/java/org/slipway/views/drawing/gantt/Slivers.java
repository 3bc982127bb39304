package org.slipway.views.drawing.gantt;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;

/** Names the bars that are too thin to hold their names, such as a GPU's shards, in the free part of their rows. */
final class Slivers {
    private static final double LEAST_ROW = 24;
    private static final double LINE = 12;
    private static final int MOST_SHAPES = 400;

    private final Surface surface;
    private final GanttLayout layout;
    private final List<Rect> taken = new ArrayList<>();
    private final List<Rect> labels = new ArrayList<>();

    Slivers(Surface surface, GanttLayout layout) {
        this.surface = surface;
        this.layout = layout;
    }

    void paint(List<Shape> shapes) {
        if (shapes.size() > MOST_SHAPES) {
            return;
        }
        List<Shape> solid = shapes.stream().filter(shape -> !shape.hollow()).toList();
        solid.forEach(shape -> taken.add(shape.rect()));
        Set<Integer> named = solid.stream()
                .filter(shape -> shape.rect().height() >= GanttPainter.LEAST_LABELLED + 1)
                .map(Shape::task)
                .collect(Collectors.toCollection(HashSet::new));
        for (Section section : layout.sections) {
            if (section.kind() == Section.Kind.ROWS && section.rowHeight() >= LEAST_ROW) {
                solid.stream()
                        .filter(shape -> shape.rect().y() >= section.top()
                                && shape.rect().y() < section.bottom())
                        .filter(shape -> named.add(shape.task()))
                        .forEach(shape -> name(shape, section));
            }
        }
    }

    private void name(Shape shape, Section section) {
        Moment moment = layout.chart.moment();
        String id = moment.run().tasks().id(shape.task());
        for (String text : List.of((id + " " + moment.job(shape.job()).name()).strip(), id)) {
            Optional<Rect> place = place(shape.rect(), section, surface.width(text, Surface.Type.SMALL) + 6);
            if (place.isPresent()) {
                Rect label = place.get();

                taken.add(label);
                labels.add(label);
                surface.fill(leader(shape.rect(), label), layout.chart.hue(shape));
                surface.text(
                        text,
                        label.x() + 4,
                        label.y() + LINE / 2,
                        layout.chart.palette().text(),
                        Surface.Type.SMALL);
                return;
            }
        }
    }

    /** The first free place in the bar's row that begins somewhere along the bar. */
    private Optional<Rect> place(Rect bar, Section section, double width) {
        Rect plot = layout.scale.plot();
        int row = section.rowAt(bar.y() + bar.height() / 2);
        List<Double> heights = DoubleStream.iterate(
                        section.y(row) + 1, y -> y + LINE < section.y(row + 1.0), y -> y + 2)
                .boxed()
                .sorted(Comparator.comparingDouble(y -> Math.abs(y + LINE / 2 - bar.y())))
                .toList();
        return DoubleStream.iterate(
                        Math.max(bar.x(), plot.x()) + 2, x -> x < bar.right() && x + width < plot.right(), x -> x + 16)
                .boxed()
                .flatMap(x -> heights.stream().map(y -> new Rect(x, y, width, LINE)))
                .filter(label -> taken.stream().noneMatch(label::overlaps))
                .filter(label -> labels.stream().noneMatch(leader(bar, label)::overlaps))
                .findFirst();
    }

    private static Rect leader(Rect bar, Rect label) {
        double middle = bar.y() + bar.height() / 2;
        return Rect.between(
                label.x(), Math.min(middle, label.y() + 2), label.x() + 1, Math.max(middle, label.bottom() - 2));
    }
}

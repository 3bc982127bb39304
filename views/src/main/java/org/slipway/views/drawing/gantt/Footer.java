package org.slipway.views.drawing.gantt;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.sched.queue.Reason;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Legend;
import org.slipway.views.drawing.Mark;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Spotlight;
import org.slipway.views.drawing.Surface;

/** Under the plot: the tray of jobs that have no promise, by reason, and the legend. */
final class Footer {
    private static final double MARGIN = 10;
    private static final double PADDING = 7;

    private final Palette palette;
    private final List<Reason> reasons;
    private final List<String> texts = new ArrayList<>();
    private final List<Rect> places;
    private final Legend legend;
    private final double trayHeight;
    private final double top;

    Footer(Surface surface, Chart chart, double width, double height) {
        palette = chart.palette();
        Map<Reason, Integer> counts = chart.moment().unpromised();
        reasons = List.copyOf(counts.keySet());
        texts.add(
                !counts.isEmpty()
                        ? "No promise:"
                        : chart.moment().plan().waiting().isEmpty()
                                ? "No job is waiting."
                                : chart.moment().plan().waiting().stream()
                                                .allMatch(entry -> entry.slots().size() == entry.tasks())
                                        ? "Every waiting job has a promise."
                                        : "Every waiting job has a promise; arrays have one for their first tasks only.");
        counts.forEach(
                (reason, count) -> texts.add(String.format(Locale.ROOT, "%,d %s", count, afterCount(reason.label()))));
        places = Legend.flow(
                texts.stream()
                        .mapToDouble(text -> surface.width(text, Surface.Type.SMALL) + 2 * PADDING)
                        .toArray(),
                width - 2 * MARGIN,
                5);
        trayHeight = places.get(places.size() - 1).bottom();
        legend = new Legend(surface, keys(chart), width - 2 * MARGIN);
        top = height - trayHeight - legend.height() - 8;
    }

    private static List<Legend.Key> keys(Chart chart) {
        Palette palette = chart.palette();
        Moment moment = chart.moment();
        List<Legend.Key> keys = new ArrayList<>();
        for (Mark mark : Mark.values()) {
            boolean aJob = mark != Mark.RESERVED && mark != Mark.OUTAGE;
            Colour hue = aJob ? chart.colouring().hue(Colouring.OTHER, mark, palette) : mark.hue(palette);
            if (aJob
                    || (mark == Mark.RESERVED
                            ? !moment.run().snapshot().reservations().isEmpty()
                            : moment.cluster().up().size() < moment.cluster().size()
                                    || moment.run().snapshot().outages().stream()
                                            .anyMatch(outage -> outage.start() <= moment.at()))) {
                keys.add(new Legend.Key(mark.label(), (surface, rect) -> mark.paint(surface, rect, hue, palette)));
            }
            if (mark == Mark.PROMISED
                    && moment.plan().wholeNodes()
                    && !moment.run().snapshot().wholeNodes()) {
                keys.add(new Legend.Key(
                        "Kept whole", (surface, rect) -> GanttPainter.paintKeptWhole(surface, rect, hue)));
            }
        }
        keys.addAll(Illusions.keys(moment, palette));
        Spotlight spotlight = chart.spotlight();
        if (!spotlight.blockers().isEmpty() || !spotlight.reservations().isEmpty()) {
            keys.add(new Legend.Key(
                    spotlight.blockersLabel(moment),
                    (surface, rect) -> GanttPainter.paintBlocking(surface, rect, palette)));
        }
        if (!spotlight.ghosts().isEmpty()) {
            keys.add(new Legend.Key(
                    "Its earlier promises", (surface, rect) -> Annotations.paintGhost(surface, rect, palette)));
        }
        keys.addAll(Legend.categories(chart.colouring(), palette));
        return keys;
    }

    double top() {
        return top;
    }

    private Rect chip(int index) {
        Rect place = places.get(index);
        return new Rect(
                (double) Math.round(MARGIN - PADDING + place.x()),
                top + 5 + place.y() + 1,
                (double) Math.round(place.width()),
                place.height() - 2);
    }

    @Nullable
    Reason reasonAt(double x, double y) {
        return IntStream.range(0, reasons.size())
                .filter(i -> chip(i + 1).contains(x, y))
                .mapToObj(reasons::get)
                .findFirst()
                .orElse(null);
    }

    void paint(Surface surface) {
        for (int i = 0; i < texts.size(); i++) {
            Rect chip = chip(i);
            if (i > 0) {
                surface.fill(chip, palette.subtle());
                surface.outline(chip, palette.grid(), 1, false);
            }
            surface.text(
                    texts.get(i),
                    chip.x() + PADDING,
                    chip.y() + chip.height() / 2,
                    i == 0 ? palette.muted() : palette.text(),
                    Surface.Type.SMALL);
        }
        legend.paint(surface, MARGIN, top + 6 + trayHeight, palette);
    }

    /** A label as it reads after a number. An initialism keeps its capitals. */
    private static String afterCount(String label) {
        String text = label.replaceFirst("^Waits for (its )?", "Waiting for ");
        return Character.isUpperCase(text.charAt(1)) ? text : Character.toLowerCase(text.charAt(0)) + text.substring(1);
    }
}

package org.slipway.views.drawing.gantt;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.message.Phrases;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.views.drawing.Legend;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;

/** Under the plot: the jobs that have no promise, by reason or in a lesson as shapes; what an edit has moved; and the legend. */
final class Footer {
    private static final double MARGIN = 10;
    private static final double PADDING = 7;

    /** Words in the tray. Those with a reason, and those that clear the old places, can be clicked. */
    private record Chip(String text, @Nullable Reason reason, boolean clears) {
        static Chip plain(String text) {
            return new Chip(text, null, false);
        }
    }

    final WaitingShapes waiting;

    private final Chart chart;
    private final List<Chip> chips = new ArrayList<>();
    private final List<Rect> places;
    private final Legend legend;
    private final double shapesHeight;
    private final double trayHeight;
    private final double top;

    Footer(Surface surface, Chart chart, double width, double height, double plotWidth) {
        this.chart = chart;
        if (!chart.veil().lesson()) {
            addUnpromised(chart.moment());
        }
        if (OldPlaces.shown(chart)) {
            chips.add(Chip.plain("Tasks moved: "
                    + chart.trail().orElseThrow().moves(chart.outlook()).describe()));
            chips.add(new Chip("Clear the outlines", null, true));
        }
        places = Legend.flow(
                chips.stream()
                        .mapToDouble(chip -> surface.width(chip.text(), Surface.Type.SMALL) + 2 * PADDING)
                        .toArray(),
                width - 2 * MARGIN,
                5);
        waiting = new WaitingShapes(
                surface, chart, width, plotWidth / chart.view().span().length());
        shapesHeight = waiting.height();
        trayHeight = places.isEmpty() ? 0 : places.get(places.size() - 1).bottom();
        legend = new Legend(surface, Keys.of(chart), width - 2 * MARGIN);
        top = height - shapesHeight - trayHeight - legend.height() - 8;
    }

    private void addUnpromised(Moment moment) {
        List<Plan.Entry> queue = moment.plan().waiting();
        if (!moment.unpromised().isEmpty()) {
            chips.add(Chip.plain("No promise:"));
            moment.unpromised()
                    .forEach((reason, count) -> chips.add(
                            new Chip(Phrases.count(count) + " " + afterCount(reason.label()), reason, false)));
        } else if (queue.isEmpty()) {
            chips.add(Chip.plain("No job is waiting at " + moment.timeBase().brief(moment.at()) + "."));
        } else if (queue.stream().allMatch(entry -> entry.slots().size() == entry.tasks())) {
            chips.add(Chip.plain("Every waiting job has a promise."));
        } else {
            chips.add(Chip.plain("Every waiting job has a promise; arrays have one for their first tasks only."));
        }
    }

    double top() {
        return top;
    }

    private Rect place(int index) {
        Rect place = places.get(index);
        return new Rect(
                Math.rint(MARGIN - PADDING + place.x()),
                top + shapesHeight + 6 + place.y(),
                Math.rint(place.width()),
                place.height() - 2);
    }

    private Optional<Chip> chipAt(double x, double y) {
        return IntStream.range(0, chips.size())
                .filter(i -> place(i).contains(x, y))
                .mapToObj(chips::get)
                .findFirst();
    }

    @Nullable
    Reason reasonAt(double x, double y) {
        return chipAt(x, y).map(Chip::reason).orElse(null);
    }

    boolean clearsAt(double x, double y) {
        return chipAt(x, y).filter(Chip::clears).isPresent();
    }

    void paint(Surface surface) {
        Palette palette = chart.palette();
        waiting.paint(surface, top + 2);
        for (int i = 0; i < chips.size(); i++) {
            Chip chip = chips.get(i);
            Rect place = place(i);
            boolean button = chip.reason() != null || chip.clears();
            if (button) {
                surface.fill(place, palette.subtle());
                surface.outline(place, palette.grid(), 1, false);
            }
            surface.text(
                    chip.text(),
                    place.x() + PADDING,
                    place.y() + place.height() / 2,
                    button ? palette.text() : palette.muted(),
                    Surface.Type.SMALL);
        }
        legend.paint(surface, MARGIN, top + 6 + shapesHeight + trayHeight, palette);
    }

    /** A label as it reads after a number. An initialism keeps its capitals. */
    private static String afterCount(String label) {
        String text = label.replaceFirst("^Waits for (its )?", "Waiting for ");
        return Character.isUpperCase(text.charAt(1)) ? text : Character.toLowerCase(text.charAt(0)) + text.substring(1);
    }
}

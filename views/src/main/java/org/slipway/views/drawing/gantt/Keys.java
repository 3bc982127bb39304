package org.slipway.views.drawing.gantt;

import java.util.ArrayList;
import java.util.List;
import org.slipway.model.scenario.Snapshot;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Legend;
import org.slipway.views.drawing.Mark;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Spotlight;

/** The legend's entries: only what the chart can have in it. */
final class Keys {
    private final Chart chart;
    private final Moment moment;
    private final Palette palette;
    private final List<Legend.Key> keys = new ArrayList<>();

    private Keys(Chart chart) {
        this.chart = chart;
        moment = chart.moment();
        palette = chart.palette();
    }

    static List<Legend.Key> of(Chart chart) {
        Keys keys = new Keys(chart);
        keys.addJobs();
        keys.addClosures();
        keys.addExplanations();
        keys.keys.addAll(Legend.categories(chart.colouring(), chart.palette()));
        return keys.keys;
    }

    private void addJobs() {
        Mark ahead = chart.forecasts() ? Mark.PROJECTED : Mark.PROMISED;
        add(Mark.RUNNING, hue(Mark.RUNNING));
        add(Mark.BACKFILLED, hue(Mark.BACKFILLED));
        if (chart.summary().plan(moment).anySuspended()) {
            add(Mark.SUSPENDED, hue(Mark.SUSPENDED));
        }
        boolean over = moment.run().finished() && moment.at() >= moment.run().end();
        if (over) {
            return;
        }
        add(ahead, hue(ahead));
        boolean bands = moment.site().groups().stream()
                .anyMatch(group -> !chart.view().open().contains(group)
                        || !chart.view().open().containsAll(group.racks()));
        if (bands && chart.colours() == Colouring.By.STATE) {
            keys.add(Legend.Key.plain(ahead.label() + ", summed", Band.underTiles(ahead, hue(ahead), palette)));
        }
        if (!chart.forecasts()
                && moment.plan().wholeNodes()
                && !moment.run().snapshot().wholeNodes()) {
            keys.add(new Legend.Key(
                    "Kept whole", (surface, rect) -> GanttPainter.paintKeptWhole(surface, rect, hue(ahead))));
        }
    }

    private void addClosures() {
        Snapshot snapshot = moment.run().snapshot();
        if (!snapshot.reservations().isEmpty()) {
            add(Mark.RESERVED, palette.reserved());
        }
        if (moment.cluster().up().size() < moment.cluster().size()
                || snapshot.outages().stream().anyMatch(outage -> outage.start() <= moment.at())) {
            add(Mark.OUTAGE, palette.outage());
        }
    }

    private void addExplanations() {
        Spotlight spotlight = chart.spotlight();
        keys.addAll(Illusions.keys(moment, palette));
        if (!spotlight.blockers().isEmpty() || !spotlight.reservations().isEmpty()) {
            keys.add(new Legend.Key(
                    spotlight.blockersLabel(moment),
                    (surface, rect) -> GanttPainter.paintBlocking(surface, rect, palette)));
        }
        if (chart.outlinesForecast()) {
            keys.add(new Legend.Key(
                    "Its forecast", (surface, rect) -> surface.outline(rect, palette.text(), 1.5, true)));
        }
        if (!spotlight.ghosts().isEmpty()) {
            keys.add(new Legend.Key(
                    "Its earlier promises", (surface, rect) -> Annotations.paintGhost(surface, rect, palette)));
        }
        if (OldPlaces.shown(chart)) {
            keys.add(new Legend.Key("Before the edit", (surface, rect) -> OldPlaces.paint(surface, rect, palette)));
        }
    }

    private Colour hue(Mark mark) {
        return chart.colouring().hue(Colouring.OTHER, mark, palette);
    }

    private void add(Mark mark, Colour hue) {
        keys.add(new Legend.Key(mark.label(), (surface, rect) -> mark.paint(surface, rect, hue, palette)));
    }
}

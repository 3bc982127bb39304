package org.slipway.views.drawing.history;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.slipway.model.explain.slips.Cause;
import org.slipway.model.explain.slips.PromiseHistory;
import org.slipway.model.explain.slips.Promised;
import org.slipway.model.explain.slips.Slip;
import org.slipway.model.message.Phrases;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Legend;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Plates;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.Texture;
import org.slipway.views.drawing.gantt.CalendarAxis;
import org.slipway.views.drawing.gantt.TimeScale;
import org.slipway.views.drawing.gantt.TimeSpan;

/** Promised starts against the time of the promise: a kept promise is flat, and a slipping one is a staircase. */
public final class StaircaseChart {
    /** With no job chosen, so many of the worst are drawn. */
    public static final int WORST = 8;

    private static final double REACH = 7;
    private static final int MOST_LABELS = 10;

    private record Riser(Slip slip, double x, double from, double to) {}

    private final Slippage slippage;
    private final TimeBase timeBase;
    private final Palette palette;
    private final int chosen;
    private final List<Integer> jobs;
    private final Frame frame;
    private final TimeSpan starts;
    private final List<Riser> risers;
    private final Map<Rect, Slip> labelled = new HashMap<>();

    /** Shows one job by its number in the history or, for -1, the worst. The surface is only asked how wide texts are. */
    public StaircaseChart(
            Surface surface, Slippage slippage, int chosen, TimeBase timeBase, Palette palette, Rect bounds) {
        this.slippage = slippage;
        this.timeBase = timeBase;
        this.palette = palette;
        this.chosen = chosen;
        jobs = chosen >= 0
                ? List.of(chosen)
                : slippage.byJob().keySet().stream().limit(WORST).toList();
        starts = around(treads().mapToLong(Promised::start).filter(start -> start != Times.NONE), 0.12);
        frame = new Frame(
                surface,
                bounds,
                around(
                        LongStream.concat(
                                treads().mapToLong(Promised::at),
                                jobs.stream()
                                        .filter(job -> !stairs(job).isEmpty())
                                        .mapToLong(this::end)),
                        0.04),
                keys(),
                palette);
        risers = jobs.stream()
                .flatMap(job -> slippage.slipsOf(job).stream())
                .map(slip -> new Riser(slip, frame.scale.edge((double) slip.at()), y((double) slip.from()), y((double)
                        Math.max(slip.from(), slip.to()))))
                .toList();
    }

    private List<Promised> stairs(int job) {
        return slippage.history().staircase(job);
    }

    private Stream<Promised> treads() {
        return jobs.stream().flatMap(job -> stairs(job).stream());
    }

    private long end(int job) {
        Promised last = stairs(job).get(stairs(job).size() - 1);
        return last.started() || last.start() == Times.NONE
                ? last.at()
                : Math.min(last.start(), slippage.history().until());
    }

    private TimeSpan around(LongStream times, double margin) {
        LongSummaryStatistics range = times.summaryStatistics();
        return range.getCount() == 0
                ? TimeSpan.around(slippage.history().from(), slippage.history().until(), margin)
                : TimeSpan.around(range.getMin(), range.getMax(), margin);
    }

    /** The delay by cause, of the chosen job or of all. */
    private List<Legend.Key> keys() {
        PromiseHistory all = slippage.history();
        Map<Cause, PromiseHistory.Total> totals = chosen < 0
                ? slippage.byCause()
                : new PromiseHistory(all.jobs(), all.from(), all.until(), slippage.slipsOf(chosen), Map.of()).byCause();
        return totals.entrySet().stream()
                .map(total -> Legend.Key.plain(
                        total.getKey().label() + ": "
                                + Durations.brief(total.getValue().delay()) + " in "
                                + Phrases.count(total.getValue().slips(), "slip"),
                        hue(total.getKey())))
                .toList();
    }

    private static Colour hue(Cause cause) {
        return Colour.of(
                switch (cause) {
                    case OVERTAKEN -> 0x0072B2;
                    case DEPTH -> 0x56B4E9;
                    case WINDOW -> 0xE69F00;
                    case RESOLUTION -> 0x9A8700;
                    case OVERRUN -> 0x7B5EA7;
                    case NODE -> 0xD55E00;
                    case RESERVATION -> 0xCC79A7;
                    case LIMIT -> 0xB3264A;
                    case HOLE_FILLED -> 0x009E73;
                    case MISSED_HOLE, UNSEEN -> 0x6B8E23;
                    case OTHER_PARTS -> 0x2F6F73;
                    case CHANGED -> 0x8A5A2B;
                    case UNSETTLED -> 0x8C959F;
                });
    }

    private double y(double time) {
        return Math.rint(frame.plot.bottom() - (time - starts.from()) / starts.length() * frame.plot.height());
    }

    public void paint(Surface surface, long playhead) {
        boolean empty = treads().findAny().isEmpty();
        Map<Double, String> levels = new TreeMap<>();
        if (!empty) {
            CalendarAxis.upright(starts, frame.plot.height(), timeBase)
                    .forEach((tick, label) -> levels.put(y((double) tick), label));
        }
        frame.paint(surface, timeBase, "Promised\nstart", levels, () -> {
            if (empty) {
                frame.say(
                        surface,
                        chosen >= 0
                                ? "No promise to job " + slippage.id(chosen) + " ever moves."
                                : "No promise moves later or is lost.");
                return;
            }
            paintPresent(surface);
            frame.paintPlayhead(surface, playhead);
            jobs.forEach(job -> paintStairs(surface, job));
            risers.forEach(riser -> paintRiser(surface, riser));
            paintLabels(surface);
        });
    }

    /** Nothing is promised in the past, so a job starts where its staircase meets this shade. */
    private void paintPresent(Surface surface) {
        TimeSpan span = frame.scale.span();
        double from = Math.max(span.from(), starts.from());
        double to = Math.min(span.to(), starts.to());
        if (from < to) {
            Rect plot = frame.plot;
            surface.polygon(
                    new double[] {
                        frame.scale.x(from), frame.scale.x(from), frame.scale.x(to), plot.right(), plot.right()
                    },
                    new double[] {plot.bottom(), y(from), y(to), y(to), plot.bottom()},
                    palette.muted().faded(0.1),
                    Texture.SOLID);
        }
    }

    /** Where the job has no promise, its last one goes on as dashes. */
    private void paintStairs(Surface surface, int job) {
        List<Promised> stairs = stairs(job);
        Colour colour = chosen >= 0 ? palette.text() : palette.muted();
        double level = Double.NaN;
        for (int i = 0; i < stairs.size(); i++) {
            Promised tread = stairs.get(i);
            boolean lost = tread.start() == Times.NONE;
            double left = frame.scale.edge((double) tread.at());
            double right = frame.scale.edge(
                    (double) (i + 1 < stairs.size() ? stairs.get(i + 1).at() : end(job)));
            double next = lost ? level : y((double) tread.start());
            if (!Double.isNaN(level) && next != level) {
                surface.line(left, level, left, next, colour, 1, false);
            }
            level = next;
            if (tread.started()) {
                surface.fill(new Rect(left - 4, level - 4, 8, 8), colour);
            } else if (!Double.isNaN(level) && right > left) {
                surface.line(left, level, right, level, colour, lost ? 1 : 2, lost);
            }
        }
    }

    private void paintRiser(Surface surface, Riser riser) {
        Colour hue = hue(riser.slip().blame().cause());
        if (riser.slip().to() == Times.NONE) {
            surface.line(riser.x() - 5, riser.from() - 5, riser.x() + 5, riser.from() + 5, hue, 2.5, false);
            surface.line(riser.x() - 5, riser.from() + 5, riser.x() + 5, riser.from() - 5, hue, 2.5, false);
        } else {
            surface.fill(
                    Rect.between(
                            riser.x() - 2, Math.min(riser.to(), riser.from() - 3) - 1, riser.x() + 3, riser.from() + 1),
                    hue);
        }
    }

    private void paintLabels(Surface surface) {
        Plates plates = new Plates(surface, frame.plot.inset(2));
        labelled.clear();
        for (int job : jobs) {
            stairs(job).stream()
                    .filter(tread -> tread.start() != Times.NONE)
                    .reduce((first, last) -> last)
                    .ifPresent(last -> {
                        String text = slippage.id(job) + (chosen >= 0 && last.started() ? " starts" : "");
                        plates.put(
                                text,
                                frame.scale.edge((double) end(job)) - plates.width(text) - 6,
                                y((double) last.start()) - Plates.HEIGHT - 3,
                                palette.background(),
                                palette.grid());
                    });
        }
        // The same words over and over would only hide the line.
        Set<String> said = new HashSet<>();
        risers.stream()
                .sorted(Comparator.comparingLong(riser -> -riser.slip().delay()))
                .filter(riser -> said.add(riser.slip().blame().evidence()))
                .limit(chosen >= 0 ? MOST_LABELS : 0)
                .forEach(riser -> {
                    Slip slip = riser.slip();
                    String text = surface.fitted(
                            (slip.to() == Times.NONE ? "Lost: " : "+" + Durations.brief(slip.delay()) + ": ")
                                    + slip.blame().evidence(),
                            Math.max(150, frame.plot.width() * 0.6),
                            Surface.Type.SMALL);
                    boolean fits = riser.x() + 7 + plates.width(text) <= frame.plot.right();
                    plates.put(
                                    text,
                                    fits ? riser.x() + 7 : riser.x() - 7 - plates.width(text),
                                    fits
                                            ? Math.max(riser.to() + 3, (riser.from() + riser.to() - Plates.HEIGHT) / 2)
                                            : (riser.from() + riser.to()) / 2 - Plates.HEIGHT,
                                    palette.background(),
                                    hue(slip.blame().cause()))
                            .ifPresent(rect -> labelled.put(rect, slip));
                });
    }

    /** The slip whose step or label is at a point. */
    public Optional<Slip> slipAt(double x, double y) {
        return risers.stream()
                .filter(riser ->
                        Math.abs(riser.x() - x) <= REACH && y >= riser.to() - REACH && y <= riser.from() + REACH)
                .min(Comparator.comparingDouble(riser -> Math.abs(riser.x() - x)))
                .map(Riser::slip)
                .or(() -> labelled.entrySet().stream()
                        .filter(label -> label.getKey().contains(x, y))
                        .map(Map.Entry::getValue)
                        .findFirst());
    }

    /** Where a slip's step is. */
    public Optional<Rect> placeOf(Slip slip) {
        return risers.stream()
                .filter(riser -> riser.slip().equals(slip))
                .map(riser -> Rect.between(riser.x() - 4, riser.to() - 4, riser.x() + 5, riser.from() + 4))
                .findFirst();
    }

    public TimeScale scale() {
        return frame.scale;
    }
}

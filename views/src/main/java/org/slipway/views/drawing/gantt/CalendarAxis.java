package org.slipway.views.drawing.gantt;

import static org.slipway.model.time.Times.DAY;
import static org.slipway.model.time.Times.HOUR;
import static org.slipway.model.time.Times.MINUTE;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;

/** Ticks at round local times, under a line that names the days, months or years that they fall in. */
public final class CalendarAxis {
    /** The room that it needs above the plot. */
    public static final double HEIGHT = 36;

    private record Step(long seconds, String tick, ChronoUnit period, String periodName) {}

    private static final long MONTH = 30 * DAY;
    private static final double TICK_SPACING = 58;
    private static final List<Step> STEPS = Stream.of(
                    LongStream.of(10, 30)
                            .mapToObj(seconds -> new Step(seconds, "HH:mm:ss", ChronoUnit.DAYS, "EEE d MMM uuuu")),
                    LongStream.of(
                                    MINUTE,
                                    2 * MINUTE,
                                    5 * MINUTE,
                                    15 * MINUTE,
                                    30 * MINUTE,
                                    HOUR,
                                    2 * HOUR,
                                    3 * HOUR,
                                    6 * HOUR,
                                    12 * HOUR)
                            .mapToObj(seconds -> new Step(seconds, "HH:mm", ChronoUnit.DAYS, "EEE d MMM")),
                    LongStream.of(DAY, 2 * DAY, 7 * DAY, 14 * DAY)
                            .mapToObj(seconds -> new Step(seconds, "EEE d", ChronoUnit.MONTHS, "MMMM uuuu")),
                    LongStream.of(1, 3, 6, 12, 60)
                            .mapToObj(months -> new Step(months * MONTH, "MMM", ChronoUnit.YEARS, "uuuu")))
            .flatMap(steps -> steps)
            .toList();

    private final TimeScale scale;
    private final TimeBase timeBase;
    private final Step step;
    private final List<Long> ticks = new ArrayList<>();

    public CalendarAxis(TimeScale scale, TimeBase timeBase) {
        this.scale = scale;
        this.timeBase = timeBase;
        double least = scale.span().length() * TICK_SPACING / scale.plot().width();
        step = STEPS.stream().filter(one -> one.seconds() >= least).findFirst().orElse(STEPS.get(STEPS.size() - 1));
        long from = (long) scale.span().from();
        // Weeks begin on Monday, and 1 January 1970 was a Thursday.
        long monday = 4 * DAY - timeBase.origin();
        long tick = step.seconds() >= MONTH
                ? timeBase.instant(periodOf(from))
                : monday + Times.floor(from - monday, step.seconds());
        while (tick <= scale.span().to()) {
            if (tick >= from) {
                ticks.add(tick);
            }
            tick = step.seconds() >= MONTH
                    ? timeBase.instant(timeBase.local(tick).plusMonths(step.seconds() / MONTH))
                    : tick + step.seconds();
        }
    }

    /** Ticks and their labels, for time that runs up a plot of some height. */
    public static Map<Long, String> upright(TimeSpan span, double height, TimeBase timeBase) {
        CalendarAxis axis =
                new CalendarAxis(new TimeScale(span, new Rect(0, 0, height * TICK_SPACING / 20, 1)), timeBase);
        DateTimeFormatter format = DateTimeFormatter.ofPattern(
                axis.step.seconds() < MINUTE
                        ? "HH:mm:ss"
                        : axis.step.seconds() < DAY ? "EEE HH:mm" : axis.step.seconds() < MONTH ? "d MMM" : "MMM uuuu",
                Locale.ENGLISH);
        return axis.ticks.stream().collect(Collectors.toMap(tick -> tick, tick -> format.format(timeBase.local(tick))));
    }

    private LocalDateTime periodOf(long time) {
        LocalDateTime day = timeBase.local(time).truncatedTo(ChronoUnit.DAYS);
        return step.period() == ChronoUnit.DAYS
                ? day
                : step.period() == ChronoUnit.MONTHS ? day.withDayOfMonth(1) : day.withDayOfYear(1);
    }

    public void paintGrid(Surface surface, Palette palette) {
        for (long tick : ticks) {
            surface.fill(
                    new Rect(
                            scale.edge((double) tick),
                            scale.plot().y(),
                            1,
                            scale.plot().height()),
                    palette.grid().faded(0.55));
        }
    }

    public void paintLabels(Surface surface, Palette palette) {
        Rect plot = scale.plot();
        DateTimeFormatter tickFormat = DateTimeFormatter.ofPattern(step.tick(), Locale.ENGLISH);
        for (long tick : ticks) {
            String label = tickFormat.format(timeBase.local(tick));
            double x = scale.edge((double) tick);
            surface.fill(new Rect(x, plot.y() - 14, 1, 14), palette.grid());
            if (x + 4 + surface.width(label, Surface.Type.SMALL) <= plot.right() + 6) {
                surface.text(label, x + 4, plot.y() - 9, palette.muted(), Surface.Type.SMALL);
            }
        }
        DateTimeFormatter periodFormat = DateTimeFormatter.ofPattern(step.periodName(), Locale.ENGLISH);
        for (LocalDateTime period = periodOf((long) scale.span().from());
                timeBase.instant(period) < scale.span().to();
                period = period.plus(1, step.period())) {
            double left = scale.edge((double) timeBase.instant(period));
            double right = Math.min(plot.right(), scale.edge((double) timeBase.instant(period.plus(1, step.period()))));
            String label = periodFormat.format(period);
            if (left >= plot.x()) {
                surface.fill(new Rect(left, 3, 1, plot.y() - 3), palette.muted().faded(0.6));
            }
            if (Math.max(left, plot.x()) + 6 + surface.width(label, Surface.Type.STRONG) <= right) {
                surface.text(label, Math.max(left, plot.x()) + 4, 10, palette.text(), Surface.Type.STRONG);
            }
        }
    }
}

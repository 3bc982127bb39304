package org.slipway.views.drawing.gantt;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An amount in use over time, with its running total, so that the mean over any stretch costs two look-ups. */
final class UseCurve {
    private static final int MARKS = 2048;

    private final long[] times;
    private final double[] levels;
    private final double[] totals;
    private final double spacing;
    private volatile double @Nullable [] marks;

    private UseCurve(long[] times, double[] levels, double[] totals) {
        this.times = times;
        this.levels = levels;
        this.totals = totals;
        spacing = times.length > MARKS / 4
                ? (double) (times[times.length - 1] - times[0]) / MARKS
                : Double.POSITIVE_INFINITY;
    }

    /** For a long history, the totals at evenly spaced times. Only a wide view reads these, in place of the steps. */
    private double[] marks() {
        double[] known = marks;
        if (known == null) {
            known = new double[MARKS + 1];
            Arrays.setAll(known, mark -> totalUntil(times[0] + mark * spacing));
            marks = known;
        }
        return known;
    }

    /** The mean amount in each of a scale's columns, counting only the time within {@code [from, to)}. */
    double[] columns(TimeScale scale, double from, double to) {
        double[] means = new double[scale.columns()];
        double origin = scale.columnTime(0);
        double seconds = scale.columnTime(1) - origin;
        double perSecond = 1 / seconds;
        double perMark = 1 / spacing;
        boolean wide = seconds >= 2 * spacing;
        int first = (int) Math.max(0, (from - origin) / seconds);
        int last = (int) Math.min(means.length, Math.ceil((to - origin) / seconds));
        double before = totalUntil(Math.max(from, Math.min(to, origin)));
        for (int column = first; column < last; column++) {
            double end = origin + (column + 1) * seconds;
            // Exact near both ends, so that nothing shows on the wrong side of the playhead.
            boolean rough = wide && column > first && column < last - 2;
            double after = rough ? between(marks(), (end - times[0]) * perMark) : totalUntil(Math.min(to, end));
            means[column] = after > before ? (after - before) * perSecond : 0;
            before = after;
        }
        return means;
    }

    /** The total at a place among the marks, taking the amount to be even from each to the next. */
    private static double between(double[] marks, double place) {
        if (place <= 0 || place >= MARKS) {
            return marks[place <= 0 ? 0 : MARKS];
        }
        int mark = (int) place;
        return marks[mark] + (marks[mark + 1] - marks[mark]) * (place - mark);
    }

    private double totalUntil(double time) {
        int found = Arrays.binarySearch(times, (long) Math.floor(time));
        int step = found >= 0 ? found : -found - 2;
        return step < 0 ? 0 : totals[step] + levels[step] * (time - times[step]);
    }

    /** The least that is in use at any time in {@code [from, to)}. */
    double least(long from, long to) {
        int found = Arrays.binarySearch(times, from);
        int step = found >= 0 ? found : -found - 2;
        double least = step < 0 ? 0 : levels[step];
        for (step++; step < times.length && times[step] < to; step++) {
            least = Math.min(least, levels[step]);
        }
        return least;
    }

    /** Collects the stretches during which amounts are in use. */
    static final class Builder {
        private long[] times = new long[16];
        private double[] changes = new double[16];
        private int size;

        void add(long start, long end, double amount) {
            if (size + 2 > times.length) {
                times = Arrays.copyOf(times, 2 * times.length);
                changes = Arrays.copyOf(changes, 2 * changes.length);
            }
            times[size] = start;
            changes[size++] = amount;
            times[size] = end;
            changes[size++] = -amount;
        }

        UseCurve build() {
            long[] steps = Arrays.copyOf(times, size);
            Arrays.sort(steps);
            int distinct = 0;
            for (long time : steps) {
                if (distinct == 0 || steps[distinct - 1] != time) {
                    steps[distinct++] = time;
                }
            }
            steps = Arrays.copyOf(steps, distinct);
            double[] levels = new double[distinct];
            double[] totals = new double[distinct];
            for (int i = 0; i < size; i++) {
                levels[Arrays.binarySearch(steps, times[i])] += changes[i];
            }
            for (int step = 1; step < distinct; step++) {
                totals[step] = totals[step - 1] + levels[step - 1] * (steps[step] - steps[step - 1]);
                levels[step] += levels[step - 1];
            }
            return new UseCurve(steps, levels, totals);
        }
    }
}

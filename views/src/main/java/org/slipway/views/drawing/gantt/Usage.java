package org.slipway.views.drawing.gantt;

import java.util.Arrays;

/** An amount in use over time, with its running total, so that the mean over any stretch costs two look-ups. */
final class Usage {
    private final long[] times;
    private final double[] levels;
    private final double[] totals;

    private Usage(long[] times, double[] levels, double[] totals) {
        this.times = times;
        this.levels = levels;
        this.totals = totals;
    }

    /** The mean amount in each of a scale's columns, counting only the time within {@code [from, to)}. */
    double[] columns(TimeScale scale, double from, double to) {
        double[] means = new double[scale.columns()];
        double seconds = scale.columnTime(1) - scale.columnTime(0);
        double before = totalUntil(Math.max(from, Math.min(to, scale.columnTime(0))));
        for (int column = 0; column < means.length; column++) {
            double after = totalUntil(Math.max(from, Math.min(to, scale.columnTime(column + 1))));
            means[column] = Math.max(0, after - before) / seconds;
            before = after;
        }
        return means;
    }

    private double totalUntil(double time) {
        int found = Arrays.binarySearch(times, (long) Math.floor(time));
        int step = found >= 0 ? found : -found - 2;
        return step < 0 ? 0 : totals[step] + levels[step] * (time - times[step]);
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

        Usage build() {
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
            return new Usage(steps, levels, totals);
        }
    }
}

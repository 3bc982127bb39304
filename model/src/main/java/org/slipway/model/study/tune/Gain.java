package org.slipway.model.study.tune;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Score;

/**
 * How much better a metric is under one policy than under another, over the same futures.
 *
 * @param mean in the metric's unit; below 0 for a loss
 * @param margin half the width of its 95% confidence interval
 * @param share of the metric before
 */
public record Gain(Metric metric, double mean, double margin, double share) {
    /** Student's t at 97.5%, for 1 to 10 degrees of freedom. With more it is only a little less. */
    private static final double[] STUDENT = {12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26, 2.23};

    private static final double LEAST_SHARE_OF_WAIT = 0.02;
    private static final double LEAST_SHARE_OF_USE = 0.005;

    static Gain of(Metric metric, List<Score> before, List<Score> after) {
        int pairs = before.size();
        double[] gains = IntStream.range(0, pairs)
                .mapToDouble(i -> metric.direction()
                        * (after.get(i).get(metric) - before.get(i).get(metric)))
                .toArray();
        double mean = DoubleStream.of(gains).average().orElseThrow();
        double squares = DoubleStream.of(gains)
                .map(gain -> (gain - mean) * (gain - mean))
                .sum();
        double margin = pairs < 2
                ? Double.POSITIVE_INFINITY
                : STUDENT[Math.min(pairs - 1, STUDENT.length) - 1] * Math.sqrt(squares / (pairs - 1) / pairs);
        double level = before.stream()
                .mapToDouble(score -> score.get(metric))
                .average()
                .orElseThrow();
        return new Gain(metric, mean, margin, level == 0 ? 0 : mean / level);
    }

    /** Whether it is beyond the noise, and large enough to be worth a change. */
    public boolean real() {
        return mean > margin && worthwhile();
    }

    boolean worthwhile() {
        return share >= (metric.kind() == Metric.Kind.SHARE ? LEAST_SHARE_OF_USE : LEAST_SHARE_OF_WAIT);
    }

    /** The change in the metric, as in "-25m, give or take 6m". */
    public String text() {
        String change = metric.formatChange(metric.direction() * mean);
        String spread = metric.formatChange(margin).replace("+", "");
        return (change.isEmpty() ? "no change" : change) + (spread.isEmpty() ? "" : ", give or take " + spread);
    }
}

package org.slipway.views.metrics;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Metrics;

/**
 * One metric, ready to show.
 *
 * @param verdict 1 if it is better than the baseline, -1 if worse, and otherwise 0
 */
record Reading(Metric metric, String value, String change, int verdict) {

    static List<Reading> of(Metrics metrics, @Nullable Metrics baseline, boolean edited) {
        return metrics.values().entrySet().stream()
                .filter(entry -> Metric.HEADLINE.contains(entry.getKey()))
                .map(entry -> {
                    Metric metric = entry.getKey();
                    Double before = baseline == null ? null : baseline.values().get(metric);
                    double difference = before == null ? 0 : entry.getValue() - before;
                    String change = metric.formatChange(difference);
                    String instead =
                            !edited ? "baseline" : baseline == null ? "comparing…" : before == null ? "" : "no change";
                    return new Reading(
                            metric,
                            metric.format(entry.getValue()),
                            change.isEmpty() ? instead : change,
                            change.isEmpty() ? 0 : metric.direction() * (int) Math.signum(difference));
                })
                .toList();
    }
}

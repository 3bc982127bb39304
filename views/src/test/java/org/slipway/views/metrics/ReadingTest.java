package org.slipway.views.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Metrics;

class ReadingTest {
    private static Metrics metrics(double use, double wait, double backfilled) {
        return new Metrics(
                new EnumMap<>(Map.of(Metric.CORE_USE, use, Metric.MEAN_WAIT, wait, Metric.BACKFILLED, backfilled)),
                0,
                1,
                1,
                0);
    }

    @Test
    void aChangeIsTheScenarioLessTheBaseline() {
        assertThat(Reading.of(metrics(0.88, 7800, 4), metrics(0.91, 8640, 4), true))
                .containsExactly(
                        new Reading(Metric.CORE_USE, "88.0%", "-3.0 pts", -1),
                        new Reading(Metric.MEAN_WAIT, "2h 10m", "-14m", 1),
                        new Reading(Metric.BACKFILLED, "4", "no change", 0));
    }
}

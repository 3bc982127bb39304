package org.slipway.views.workspace;

import org.jspecify.annotations.Nullable;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.study.Metrics;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.gantt.RunSummary;

/**
 * What has been worked out for a scenario so far.
 *
 * @param metrics absent until the run is over
 * @param baseline absent until the baseline's run is over too
 */
public record Result(
        Scenario scenario,
        Moment moment,
        RunSummary summary,
        @Nullable Metrics metrics,
        @Nullable Metrics baseline,
        long planMillis) {}

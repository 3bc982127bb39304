package org.slipway.views.workspace;

import org.slipway.model.scenario.Scenario;
import org.slipway.model.study.Metrics;

/** The metrics of the first hours of a scenario that a dragged slider has already left. */
public record Interim(Scenario scenario, Metrics metrics, Metrics baseline) {}

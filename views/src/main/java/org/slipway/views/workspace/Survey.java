package org.slipway.views.workspace;

import java.util.Optional;
import org.slipway.model.explain.overview.Overview;
import org.slipway.model.explain.slips.PromiseHistory;
import org.slipway.model.scenario.Input;
import org.slipway.views.drawing.Moment;

/**
 * An overview with what it is of.
 *
 * @param input with the scenario that was planned
 * @param slips those that its series or its log shows, if it has either
 */
public record Survey(Input input, Moment moment, Overview overview, Optional<PromiseHistory> slips) {}

package org.slipway.views.workspace;

import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Spotlight;

/** The moment that the chart and the grid show, which is a step's while a pass is stepped through, and what is lit in it. */
public record Shown(Moment moment, Spotlight spotlight) {}

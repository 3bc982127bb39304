/**
 * Internal. The pictures of comparisons and sweeps, and the report that holds them. Start at {@link ComparisonCharts}.
 */
@NullMarked
package org.slipway.views.drawing.study;

import org.jspecify.annotations.NullMarked;

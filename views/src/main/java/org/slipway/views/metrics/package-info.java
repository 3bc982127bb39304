/** Internal. The run's metrics, with their change from the baseline. Start at {@link MetricsBar}. */
@NullMarked
package org.slipway.views.metrics;

import org.jspecify.annotations.NullMarked;

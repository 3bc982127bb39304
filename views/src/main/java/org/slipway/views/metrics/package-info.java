/** Internal. The run's metrics, with their change from the baseline. */
@NullMarked
package org.slipway.views.metrics;

import org.jspecify.annotations.NullMarked;

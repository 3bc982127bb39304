/** Internal. Limits on what running jobs may hold together. Start at {@link LimitTracker}. */
@NullMarked
package org.slipway.model.sched.limits;

import org.jspecify.annotations.NullMarked;

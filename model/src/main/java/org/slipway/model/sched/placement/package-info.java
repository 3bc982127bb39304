/** Internal. Which of the nodes on offer a job gets, and which blocks it could. Start at {@link Placement}. */
@NullMarked
package org.slipway.model.sched.placement;

import org.jspecify.annotations.NullMarked;

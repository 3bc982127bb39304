/** Internal. The jobs of a run, their priorities, and what a pass makes of them. Start at {@link Plan}. */
@NullMarked
package org.slipway.model.sched.queue;

import org.jspecify.annotations.NullMarked;

/** Internal. What the window does off its own thread: reading, planning and running. Start at {@link Planner}. */
@NullMarked
package org.slipway.app.work;

import org.jspecify.annotations.NullMarked;

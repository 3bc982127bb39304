/** Internal. Where the time of idle cores and GPUs goes. Start at {@link IdleTime}. */
@NullMarked
package org.slipway.model.explain.idle;

import org.jspecify.annotations.NullMarked;

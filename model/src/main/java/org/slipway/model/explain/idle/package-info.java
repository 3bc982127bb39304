/** Internal. Where the time of idle cores and GPUs goes. Start at {@link IdleMeter}, which watches a run. */
@NullMarked
package org.slipway.model.explain.idle;

import org.jspecify.annotations.NullMarked;

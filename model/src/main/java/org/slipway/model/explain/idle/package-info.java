/** Where the time of idle cores and GPUs goes. */
@NullMarked
package org.slipway.model.explain.idle;

import org.jspecify.annotations.NullMarked;

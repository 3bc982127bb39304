/** Internal. Why a job waits, and why a node is idle. Start at {@link Why}. */
@NullMarked
package org.slipway.model.explain.why;

import org.jspecify.annotations.NullMarked;

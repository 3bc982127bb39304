/** Why a job waits, and why a node is idle. */
@NullMarked
package org.slipway.model.explain.why;

import org.jspecify.annotations.NullMarked;

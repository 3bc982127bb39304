/** Internal. A pass, one decision at a time, in words. Start at {@link Narrator}. */
@NullMarked
package org.slipway.model.explain.steps;

import org.jspecify.annotations.NullMarked;

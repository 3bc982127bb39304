/** Internal. What a run comes to, and how scenarios compare. Start at {@link Metrics} and {@link Comparison}. */
@NullMarked
package org.slipway.model.study;

import org.jspecify.annotations.NullMarked;

/** Internal. Measures a run, and answers what-if questions with many. Start at {@link Metrics}, {@link Comparison} and {@link Question}. */
@NullMarked
package org.slipway.model.study;

import org.jspecify.annotations.NullMarked;

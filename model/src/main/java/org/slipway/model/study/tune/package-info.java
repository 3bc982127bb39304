/** Internal. The search for better settings. Start at {@link org.slipway.model.study.tune.Tuner}. */
@NullMarked
package org.slipway.model.study.tune;

import org.jspecify.annotations.NullMarked;

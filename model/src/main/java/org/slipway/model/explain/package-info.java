/** Internal. Why a run went as it did, with a package for each question. Start at {@code why}; {@link Words} has the phrases that they share. */
@NullMarked
package org.slipway.model.explain;

import org.jspecify.annotations.NullMarked;

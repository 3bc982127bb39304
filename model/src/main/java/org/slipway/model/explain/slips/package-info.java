/** Internal. How promises move, in a run or over a series of snapshots, and why. Start at {@link SlipFinder}. */
@NullMarked
package org.slipway.model.explain.slips;

import org.jspecify.annotations.NullMarked;

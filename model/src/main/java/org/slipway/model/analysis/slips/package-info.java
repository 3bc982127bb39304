/** How promises move, in a run or over a series of snapshots, and why. */
@NullMarked
package org.slipway.model.analysis.slips;

import org.jspecify.annotations.NullMarked;

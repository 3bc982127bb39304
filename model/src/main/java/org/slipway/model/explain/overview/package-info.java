/** The cluster at one instant: what is used, what is idle and why, and who waits. Start at {@code Overview}. */
@NullMarked
package org.slipway.model.explain.overview;

import org.jspecify.annotations.NullMarked;

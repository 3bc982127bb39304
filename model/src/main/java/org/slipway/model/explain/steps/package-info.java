/** A pass, one decision at a time, in words. */
@NullMarked
package org.slipway.model.explain.steps;

import org.jspecify.annotations.NullMarked;

/** The pictures of comparisons and sweeps, and the report that holds them. */
@NullMarked
package org.slipway.views.drawing.study;

import org.jspecify.annotations.NullMarked;

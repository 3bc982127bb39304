/**
 * Internal. Painting without JavaFX, so that the window, PNG and SVG show the same picture. Start at {@link Surface}.
 */
@NullMarked
package org.slipway.views.drawing;

import org.jspecify.annotations.NullMarked;

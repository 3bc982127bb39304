/**
 * Internal. Charts of a whole run or series, painted without JavaFX: the staircases of promises, and idle time. Start
 * at {@link StaircaseChart}.
 */
@NullMarked
package org.slipway.views.drawing.history;

import org.jspecify.annotations.NullMarked;

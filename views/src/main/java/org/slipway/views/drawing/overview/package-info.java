/** The overview in words and bars, for the window and for HTML alike. Start at {@code Briefing}. */
@NullMarked
package org.slipway.views.drawing.overview;

import org.jspecify.annotations.NullMarked;

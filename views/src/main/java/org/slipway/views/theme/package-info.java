/** Internal. The window's look, and the Canvas as a surface to paint on. Start at {@link Theme}. */
@NullMarked
package org.slipway.views.theme;

import org.jspecify.annotations.NullMarked;

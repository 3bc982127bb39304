/** Internal. The window's look, and the Canvas as a surface to paint on. */
@NullMarked
package org.slipway.views.theme;

import org.jspecify.annotations.NullMarked;

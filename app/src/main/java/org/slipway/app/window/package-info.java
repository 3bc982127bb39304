/** Internal. The window's wiring: its layout, its menus, and opening and saving. Start at {@link MainWindow}. */
@NullMarked
package org.slipway.app.window;

import org.jspecify.annotations.NullMarked;

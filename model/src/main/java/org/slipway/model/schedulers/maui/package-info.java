/** Internal. Maui's own rules and settings. Start at {@link Maui}. */
@NullMarked
package org.slipway.model.schedulers.maui;

import org.jspecify.annotations.NullMarked;

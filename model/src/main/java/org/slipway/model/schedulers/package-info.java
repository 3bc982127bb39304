/** Internal. A package for each scheduler. {@link Catalogue} lists their settings and presets. */
@NullMarked
package org.slipway.model.schedulers;

import org.jspecify.annotations.NullMarked;

/** Internal. What every reader and writer shares: sources, located errors, notes and safe saving. */
@NullMarked
package org.slipway.model.io.text;

import org.jspecify.annotations.NullMarked;

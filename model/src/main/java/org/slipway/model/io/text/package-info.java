/** Internal. What every reader and writer shares: sources, searches, notes and safe saving. Start at {@link Source}. */
@NullMarked
package org.slipway.model.io.text;

import org.jspecify.annotations.NullMarked;

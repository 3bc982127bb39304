/** Internal. Instants and durations, both as {@code long} seconds, and how people write them. */
@NullMarked
package org.slipway.model.time;

import org.jspecify.annotations.NullMarked;

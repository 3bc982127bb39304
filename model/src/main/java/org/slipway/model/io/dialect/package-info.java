/** Internal. What the rest of {@code io} knows of a scheduler's files and commands. Start at {@link Dialect}. */
@NullMarked
package org.slipway.model.io.dialect;

import org.jspecify.annotations.NullMarked;

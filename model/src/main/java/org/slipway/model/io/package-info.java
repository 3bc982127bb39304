/** Internal. Opens whatever is given, and reads and prints commands. Start at {@link Inputs} and {@link Dialects}. */
@NullMarked
package org.slipway.model.io;

import org.jspecify.annotations.NullMarked;

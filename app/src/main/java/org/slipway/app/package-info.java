/** Internal. The entry point. Start at {@link Main}. */
@NullMarked
package org.slipway.app;

import org.jspecify.annotations.NullMarked;

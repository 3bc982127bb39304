/** Internal. The entry point. */
@NullMarked
package org.slipway.app;

import org.jspecify.annotations.NullMarked;

/** Internal. The facts that readers find, and their assembly into an input. Start at {@link Evidence}. */
@NullMarked
package org.slipway.model.io.evidence;

import org.jspecify.annotations.NullMarked;

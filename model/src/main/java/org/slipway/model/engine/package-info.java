/** Internal. The scheduling pass, the scheduler's state, and the event loop that makes a run of them. */
@NullMarked
package org.slipway.model.engine;

import org.jspecify.annotations.NullMarked;

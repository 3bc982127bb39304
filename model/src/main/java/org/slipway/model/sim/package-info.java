/** Internal. Moves a scheduler through time, and keeps what happened. Start at {@link Simulator} and {@link EventLoop}. */
@NullMarked
package org.slipway.model.sim;

import org.jspecify.annotations.NullMarked;

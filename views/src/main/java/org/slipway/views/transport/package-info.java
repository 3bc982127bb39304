/** Internal. Play, pause, step and scrub. Start at {@link Playback}. */
@NullMarked
package org.slipway.views.transport;

import org.jspecify.annotations.NullMarked;

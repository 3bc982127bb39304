/** Internal. Play, pause, step and scrub. */
@NullMarked
package org.slipway.views.transport;

import org.jspecify.annotations.NullMarked;

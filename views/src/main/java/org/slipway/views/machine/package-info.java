/**
 * Internal. The machine at the playhead, in OpenGL where there is one and in software elsewhere. Start at
 * {@link MachinePane}.
 */
@NullMarked
package org.slipway.views.machine;

import org.jspecify.annotations.NullMarked;

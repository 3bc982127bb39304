/**
 * Internal. The machine as boxes in space, and the same picture of it in software as in OpenGL. Start at
 * {@link MachineLayout}.
 */
@NullMarked
package org.slipway.views.drawing.machine;

import org.jspecify.annotations.NullMarked;

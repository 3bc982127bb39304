/** Internal. Ways in which a scheduler is wrong about its machine. {@link Faults} wraps a sound scheduler in them. */
@NullMarked
package org.slipway.model.sim.fault;

import org.jspecify.annotations.NullMarked;

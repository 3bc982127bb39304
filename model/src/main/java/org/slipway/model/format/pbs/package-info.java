/** The output of Torque's commands. */
@NullMarked
package org.slipway.model.format.pbs;

import org.jspecify.annotations.NullMarked;

/** The output of Torque's commands. */
@NullMarked
package org.slipway.model.io.pbs;

import org.jspecify.annotations.NullMarked;

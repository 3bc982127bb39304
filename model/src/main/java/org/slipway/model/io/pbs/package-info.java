/** Internal. The files and commands of Torque, PBS Pro and OpenPBS. Start at {@link PbsDialect}. */
@NullMarked
package org.slipway.model.io.pbs;

import org.jspecify.annotations.NullMarked;

/** Internal. Slurm's own rules and settings. Start at {@link Slurm}. */
@NullMarked
package org.slipway.model.schedulers.slurm;

import org.jspecify.annotations.NullMarked;

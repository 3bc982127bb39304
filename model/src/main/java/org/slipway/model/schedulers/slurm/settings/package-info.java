/** Internal. Slurm's own settings, and in {@link SlurmVersion} the rules that differ between its releases. */
@NullMarked
package org.slipway.model.schedulers.slurm.settings;

import org.jspecify.annotations.NullMarked;

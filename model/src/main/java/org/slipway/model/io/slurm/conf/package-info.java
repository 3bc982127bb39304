/** Internal. Slurm's configuration, as its files and its controller give it. Start at {@link SlurmConfig}. */
@NullMarked
package org.slipway.model.io.slurm.conf;

import org.jspecify.annotations.NullMarked;

/** Internal. The files and commands of Slurm. Start at {@link SlurmDialect}, then {@link SlurmCapture}. */
@NullMarked
package org.slipway.model.io.slurm;

import org.jspecify.annotations.NullMarked;

/** Internal. Slurm's tables and JSON, as records or as a history. Start at {@link SlurmTable}. */
@NullMarked
package org.slipway.model.io.slurm.tables;

import org.jspecify.annotations.NullMarked;

/** Internal. Slurm's search for a start, through its table of time slices. Start at {@link PlainBackfill}. */
@NullMarked
package org.slipway.model.schedulers.slurm.backfill;

import org.jspecify.annotations.NullMarked;

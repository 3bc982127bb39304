/** Internal. How Slurm's select and topology plugins pick a job's nodes. Start at {@link NodeSelection}. */
@NullMarked
package org.slipway.model.schedulers.slurm.select;

import org.jspecify.annotations.NullMarked;

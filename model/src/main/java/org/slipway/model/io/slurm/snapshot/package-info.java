/** Internal. The machine, the jobs and the accounting that the records describe. Start at {@link SlurmJobs}. */
@NullMarked
package org.slipway.model.io.slurm.snapshot;

import org.jspecify.annotations.NullMarked;

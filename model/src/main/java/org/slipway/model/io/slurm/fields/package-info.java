/** Internal. What becomes of each field, flag and state of Slurm 22.05 to 26.05. Start at {@link ConfFields}. */
@NullMarked
package org.slipway.model.io.slurm.fields;

import org.jspecify.annotations.NullMarked;

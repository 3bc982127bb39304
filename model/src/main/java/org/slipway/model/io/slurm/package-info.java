/** Internal. The output of {@code scontrol show}, and edits as {@code scontrol} commands. */
@NullMarked
package org.slipway.model.io.slurm;

import org.jspecify.annotations.NullMarked;

/** Internal. Edits as Slurm's commands and lines of configuration, and back. Start at {@link SlurmCommands}. */
@NullMarked
package org.slipway.model.io.slurm.commands;

import org.jspecify.annotations.NullMarked;

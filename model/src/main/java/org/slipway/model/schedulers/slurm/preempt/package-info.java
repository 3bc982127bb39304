/** Who preempts whom under Slurm, and which victims its node selectors pick. */
@NullMarked
package org.slipway.model.schedulers.slurm.preempt;

import org.jspecify.annotations.NullMarked;

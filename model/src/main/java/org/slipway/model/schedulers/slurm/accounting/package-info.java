/** Internal. What Slurm makes of associations and QOS: {@link MultifactorPriority}, fair share and {@link AccountingLimits}. */
@NullMarked
package org.slipway.model.schedulers.slurm.accounting;

import org.jspecify.annotations.NullMarked;

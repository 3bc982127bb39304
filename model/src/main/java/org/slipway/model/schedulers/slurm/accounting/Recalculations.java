package org.slipway.model.schedulers.slurm.accounting;

import org.slipway.model.policy.Policy;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;
import org.slipway.model.schedulers.slurm.settings.TimerSettings;
import org.slipway.model.time.Times;

/** When the controller works out fair shares and priorities anew. */
record Recalculations(long period, long offset) {
    static Recalculations of(Policy policy) {
        return new Recalculations(policy.get(MultifactorSettings.PERIOD), TimerSettings.priorityOffset(policy));
    }

    long lastBy(long time) {
        return Times.floor(time - offset, period) + offset;
    }
}

package org.slipway.model.schedulers.slurm.accounting;

import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.Scheduler;

/** What Slurm's accounting adds to a scheduler: priority, charges and limits. */
public final class AccountingRules {
    private AccountingRules() {}

    public static void addTo(Scheduler scheduler, Scenario scenario) {
        Snapshot site = scenario.edited();
        Policy policy = site.actingPolicy();
        scheduler
                .prioritising(new MultifactorPriority(scenario))
                .billing((job, task) -> MultifactorPriority.billed(policy, task.booking()));
        if (policy.get(Settings.ENFORCE_LIMITS) && AccountingLimits.any(site.accounting())) {
            scheduler.limiting(new AccountingLimits(site.accounting()));
        }
    }
}

package org.slipway.model.schedulers.slurm.accounting;

import java.util.Set;
import java.util.stream.Collectors;
import org.slipway.model.policy.QosOptions.Flag;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.Scheduler;
import org.slipway.model.sched.StandardGate;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;

/** What Slurm's accounting adds to a scheduler: priority, charges, limits and access. */
public final class AccountingRules {
    private AccountingRules() {}

    public static void addTo(Scheduler scheduler, Scenario scenario) {
        Snapshot site = scenario.edited();
        AccountingLimits limits =
                new AccountingLimits(site, new Billing(scenario.base().policy(), site));
        scheduler.prioritising(new MultifactorPriority(scenario)).billing(limits::charge);
        boolean limited = AccountingLimits.any(site, form -> true);
        if (Accrual.matters(site.policy())) {
            scheduler.ageing(new Accrual(site, limits));
        }
        if (limited) {
            scheduler.limiting(limits);
        }
        if (PartitionAccess.any(site)) {
            scheduler.gating(new PartitionAccess(site), StandardGate.DEPENDENCY);
        }
        Set<Flag> flags = site.accounting().qualities().stream()
                .flatMap(qos -> qos.options().flags().stream())
                .collect(Collectors.toSet());
        QosRules rules = new QosRules(site, limits);
        if (limited || !flags.isEmpty()) {
            scheduler.waiving(rules::binding);
        }
        if (SlurmSettings.usesSlurmTable(site.actingPolicy())
                && (flags.contains(Flag.NO_RESERVE) || flags.contains(Flag.PARTITION_TIME_LIMIT))) {
            scheduler.shortening(rules::backfillLimit);
        }
        if (flags.contains(Flag.NO_RESERVE)) {
            scheduler.gating(rules.new NoReserve(), StandardGate.LIMITS);
        }
        if (flags.contains(Flag.ENFORCE_USAGE_THRESHOLD)) {
            scheduler.gating(rules.new UsageThreshold(), StandardGate.LIMITS);
        }
    }
}

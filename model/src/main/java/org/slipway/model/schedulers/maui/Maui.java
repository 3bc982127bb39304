package org.slipway.model.schedulers.maui;

import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.NodeOrder;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Preset;
import org.slipway.model.policy.QueueOrder;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.Scheduler;

/** Maui: EASY backfill in rounds, with its own priority, choice of nodes, throttles and deferrals. */
public final class Maui {
    public static final Preset PRESET =
            Preset.of("maui", Settings.ORDER.is(QueueOrder.MAUI), Settings.NODE_ORDER.is(NodeOrder.TIGHTEST));

    private Maui() {}

    /** Gives a scheduler those of Maui's rules that a scenario's policy and credentials switch on. */
    public static void addRules(Scheduler scheduler, Scenario scenario) {
        Snapshot site = scenario.edited();
        Policy policy = site.actingPolicy();
        Accounting accounting = policy.get(Settings.ENFORCE_LIMITS) ? site.accounting() : Accounting.NONE;
        BackfillRounds rounds = new BackfillRounds(policy, accounting);
        if (rounds.needed()) {
            scheduler.restaged(rounds::of);
        }
        if (MauiSettings.orders(policy)) {
            scheduler.prioritising(new MauiPriority(scenario));
        }
        if (!policy.placesByTopology(site.cluster())
                && NodeAllocation.ORDERS.contains(policy.get(Settings.NODE_ORDER))) {
            scheduler.placing(NodeAllocation::of);
        }
        if (accounting.anyThrottle(throttle -> true)) {
            scheduler.limiting(new ActiveJobLimits(accounting));
        }
        if (accounting.anyThrottle(throttle -> throttle.kind().idle())) {
            scheduler.admitting(new IdleJobLimits(accounting));
        }
        if (site.cluster().torus() == null) {
            scheduler.onRefusal(new Deferrals(policy));
        }
    }
}

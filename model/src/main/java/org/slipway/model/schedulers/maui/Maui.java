package org.slipway.model.schedulers.maui;

import java.util.List;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.NodeOrder;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Preset;
import org.slipway.model.policy.QueueOrder;
import org.slipway.model.policy.Reserving;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.Scheduler;
import org.slipway.model.workload.AdvanceReservation;

/** Maui 3.3.1. The preset has its stages and its search; its priority, choice of nodes, throttles and deferrals serve any policy. */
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
        if (runsAsMaui(site)) {
            MauiStages stages = new MauiStages(site, accounting);
            scheduler
                    .restaged(stage -> stage.backfills() ? stages.of(stage) : List.of(stage))
                    .searching(
                            (context, now) -> new MauiAvailability(context, now, false),
                            (context, now) -> new MauiAvailability(context, now, true))
                    .tellingNodesApart();
            if (Settings.keepsPromises(policy)) {
                scheduler.holdingPromises();
            }
        } else if (rounds.needed()) {
            scheduler.restaged(rounds::of);
        }
        if (MauiSettings.orders(policy)) {
            scheduler.prioritising(new MauiPriority(scenario)).dating(new QueueTimes(policy.get(MauiSettings.POLL)));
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

    /** Whether Maui's own stages and search apply. They know no torus, preemption, floating reservation, rounding or table of whole nodes. */
    public static boolean runsAsMaui(Snapshot site) {
        Policy policy = site.actingPolicy();
        return policy.preset().equals(PRESET)
                && site.cluster().torus() == null
                && !Settings.preempts(policy)
                && site.reservations().stream().noneMatch(one -> one.has(AdvanceReservation.Flag.TIME_FLOAT))
                && policy.get(Settings.RESERVING) == Reserving.RESOURCES
                && policy.get(Settings.RESOLUTION) == 1;
    }
}

package org.slipway.model.schedulers.maui;

import java.util.List;
import java.util.Optional;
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

    /** Whether Maui's own stages and search apply.  */
    public static boolean runsAsMaui(Snapshot site) {
        return site.actingPolicy().preset().equals(PRESET)
                && beyondItsStages(site).isEmpty();
    }

    /** What plans in the place of Maui's stages, and why, as a clause; empty if they apply, or under another preset. */
    public static Optional<String> standIn(Snapshot site) {
        return beyondItsStages(site)
                .filter(any -> site.actingPolicy().preset().equals(PRESET))
                .map(
                        cause -> "Maui's own stages are not modelled " + cause
                                + ", so this is planned as plain backfill with Maui's priority and throttles, and a real Maui may schedule differently");
    }

    private static Optional<String> beyondItsStages(Snapshot site) {
        Policy policy = site.actingPolicy();
        if (site.cluster().torus() != null) {
            return Optional.of("on a torus");
        }
        if (Settings.preempts(policy)) {
            return Optional.of("with preemption");
        }
        if (site.reservations().stream().anyMatch(one -> one.has(AdvanceReservation.Flag.TIME_FLOAT))) {
            return Optional.of("with a floating reservation");
        }
        if (policy.get(Settings.RESERVING) != Reserving.RESOURCES) {
            return Optional.of("with reserve=whole-nodes");
        }
        return Optional.of("with a resolution").filter(any -> policy.get(Settings.RESOLUTION) != 1);
    }
}

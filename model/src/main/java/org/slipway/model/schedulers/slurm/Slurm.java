package org.slipway.model.schedulers.slurm;

import java.util.List;
import org.slipway.model.policy.NodeOrder;
import org.slipway.model.policy.PartOrder;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Preset;
import org.slipway.model.policy.Reserving;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.LicencePlanning;
import org.slipway.model.sched.OnBlocked;
import org.slipway.model.sched.Pass;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.Scheduler;
import org.slipway.model.sched.Stage;
import org.slipway.model.sched.StandardGate;
import org.slipway.model.sched.Trigger;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.schedulers.slurm.accounting.AccountingRules;
import org.slipway.model.schedulers.slurm.backfill.PlainBackfill;
import org.slipway.model.schedulers.slurm.backfill.SlurmAvailability;
import org.slipway.model.schedulers.slurm.preempt.PreemptorsFirst;
import org.slipway.model.schedulers.slurm.preempt.TierOrQosPreemption;
import org.slipway.model.schedulers.slurm.select.NodeSelection;
import org.slipway.model.schedulers.slurm.settings.PassSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmVersion;
import org.slipway.model.schedulers.slurm.settings.SlurmVersion.Rule;
import org.slipway.model.schedulers.slurm.settings.TimerSettings;
import org.slipway.model.time.Times;

/** Slurm: a main scheduler that starts jobs in order at each event, and a backfill scheduler that plans every so often. */
public final class Slurm {
    public static final Preset PRESET = Preset.of(
            "slurm",
            Settings.DEPTH.is(Settings.UNLIMITED),
            Settings.WINDOW.is(Times.DAY),
            Settings.RESOLUTION.is(Times.MINUTE),
            Settings.JOBS_TESTED.is(500L),
            Settings.NODE_ORDER.is(NodeOrder.NEIGHBOURS),
            Settings.RESERVING.is(Reserving.WHOLE_NODES),
            SlurmSettings.INTERVAL.is(30L));

    private Slurm() {}

    /** Gives a scheduler those of Slurm's rules that a scenario's policy switches on. */
    public static void addRules(Scheduler scheduler, Scenario scenario) {
        Snapshot site = scenario.edited();
        Policy policy = site.actingPolicy();
        scheduler.restaged(stage -> stage.backfills() ? mainAndBackfill(stage, site) : List.of(stage));
        AccountingRules.addTo(scheduler, scenario);
        if (SlurmSettings.usesSlurmTable(policy)) {
            addBackfillTable(scheduler, policy);
        }
        scheduler.pacing(PassSettings.pace(policy));
        NodeSelection.addTo(scheduler, site);
        if (Settings.preempts(policy)) {
            scheduler.preempting(new TierOrQosPreemption(scenario));
        }
        if (PreemptorsFirst.inconsistentAt(site)) {
            scheduler.rearranging(new PreemptorsFirst(site.accounting()));
        }
        if (site.cluster().torus() != null) {
            scheduler.onRefusal(Slurm::refusedBlockEndsPass);
        }
    }

    private static List<Stage> mainAndBackfill(Stage backfill, Snapshot site) {
        Policy policy = site.actingPolicy();
        SlurmBudget budget = new SlurmBudget(site);
        if (!SlurmSettings.backfillsPeriodically(site.policy())) {
            return List.of(backfill.within(budget::ofBackfill));
        }
        long depth = policy.get(SlurmSettings.MAIN_DEPTH);
        long schedInterval = policy.get(SlurmSettings.MAIN_INTERVAL);
        Stage periodic = backfill.when(new Trigger.Every(policy.get(SlurmSettings.INTERVAL)))
                .within(budget::ofBackfill);
        if (schedInterval == 0) {
            return List.of(periodic);
        }
        Trigger fullPassDue = tick -> Times.floor(tick.now(), schedInterval) > tick.previous();
        Stage main = Stage.of(OnBlocked.WAIT);
        Stage full = main.within(() -> budget.ofMain(Settings.UNLIMITED));
        Stage brief = TimerSettings.ticking(policy)
                ? full.taking(new EligibleHead(depth))
                : main.within(() -> budget.ofMain(depth));
        return List.of(
                brief.when(tick -> tick.changed() && !fullPassDue.fires(tick)),
                full.when(tick -> tick.changed() && fullPassDue.fires(tick)),
                periodic);
    }

    private static void addBackfillTable(Scheduler scheduler, Policy policy) {
        SlurmVersion version = policy.get(SlurmSettings.SLURM_VERSION);
        scheduler
                .searching(SlurmAvailability::new, PlainBackfill::new)
                .gating(new ReservationMustHaveBegun(), StandardGate.RESERVATION_OVER)
                .showing(new ExpectedStarts(version));
        boolean atOnce = policy.get(PassSettings.PARTS_AT_ONCE);
        PartOrder partOrder = policy.get(PassSettings.PART_ORDER);
        scheduler.joiningParts(atOnce && partOrder == PartOrder.OWN ? PartOrder.MIN : partOrder, atOnce);
        if (policy.get(PassSettings.LIMITS_STOP)) {
            scheduler.stoppingAtLimits();
        }
        if (policy.get(SlurmSettings.MAGNETIC_PROMISES)) {
            scheduler.without(StandardGate.NO_MAGNETIC_PROMISES);
        }
        if (!version.has(Rule.THROTTLE_BOUNDS_PROMISES)) {
            scheduler.without(StandardGate.THROTTLE_BOUNDS_PROMISES);
        }
        if (Settings.plansLicences(policy)) {
            // select/linear refuses a job that lacks licences now, and both want them in the second in which it ends.
            scheduler.planningLicences(new LicencePlanning(true, policy.get(Settings.SHARE_NODES), 1));
        }
    }

    private static Reason refusedBlockEndsPass(Pass pass, QueueEntry entry) {
        pass.budget().end();
        return Reason.REFUSED;
    }
}

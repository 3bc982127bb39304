package org.slipway.model.schedulers.pbspro;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slipway.model.policy.NodeOrder;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Preset;
import org.slipway.model.policy.QueueOrder;
import org.slipway.model.policy.Settings;
import org.slipway.model.policy.Tunable;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.OnBlocked;
import org.slipway.model.sched.Scheduler;
import org.slipway.model.sched.Stage;
import org.slipway.model.sched.StandardGate;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Job;

/** PBS Pro and OpenPBS: one cycle, in which the first blocked jobs become top jobs and are fixed on a calendar. */
public final class PbsPro {
    public static final Preset PRESET = Preset.of(
            "pbspro", PbsProSettings.RULES.is(true), Settings.ORDER.is(QueueOrder.PBS), Settings.ARRAY_PROMISES.is(1L));

    /** The release of OpenPBS whose plans these rules have been held against. */
    public static final String TESTED_VERSION = "23.06";

    /** The name of the reservations of the whole machine that stand for dedicated time. */
    public static final String DEDICATED = "dedicated";

    private PbsPro() {}

    static boolean isDedicatedTime(AdvanceReservation reservation) {
        return reservation.name().equals(DEDICATED);
    }

    /** Gives a scheduler those of PBS's rules that a scenario's policy switches on. */
    public static void addRules(Scheduler scheduler, Scenario scenario) {
        Snapshot site = scenario.edited();
        Policy policy = site.actingPolicy();
        if (PbsProSettings.sorts(policy)) {
            addOrder(scheduler, site);
        }
        if (!PbsProSettings.inForce(policy)) {
            return;
        }
        scheduler
                .restaged(stage -> List.of(cycle(stage, policy)))
                .gating(new ReservedJobs(), StandardGate.RESERVATION_OVER);

        if (site.cluster().torus() == null) {
            Buckets buckets = Buckets.of(site.jobs());
            scheduler.searching(
                    (context, now) -> new Calendar(context, now, buckets, false),
                    (context, now) -> new Calendar(context, now, buckets, true));
        }
        if (policy.get(Settings.NODE_ORDER) == NodeOrder.FIRST && !policy.placesByTopology(site.cluster())) {
            scheduler.placing(VnodeOrder::placement);
        }
        if (policy.get(Settings.ENFORCE_LIMITS)
                && !policy.get(PbsProSettings.LIMITS).entries().isEmpty()) {
            scheduler.planningWithin(policy.get(PbsProSettings.LIMITS));
        }
    }

    /** What plans in the place of PBS's calendar, and why, as a clause; empty if that applies, or is not asked for. */
    public static Optional<String> standIn(Snapshot site) {
        Policy policy = site.actingPolicy();
        if (!policy.get(PbsProSettings.RULES)
                || (PbsProSettings.inForce(policy) && site.cluster().torus() == null)) {
            return Optional.empty();
        }
        String cause = site.cluster().torus() != null
                ? "on a torus"
                : Settings.keepsPromises(policy) ? "with keep-promises" : "with reserve=whole-nodes";
        return Optional.of("PBS's calendar and chunks are not modelled " + cause
                + ", so this is planned as plain backfill in PBS's order");
    }

    private static void addOrder(Scheduler scheduler, Snapshot site) {
        Policy policy = site.actingPolicy();
        JobOrder order = new JobOrder(site);
        scheduler.prioritising(order);
        if (policy.get(FairShareSettings.ON)
                || !policy.get(PbsProSettings.JOB_KEYS).keys().isEmpty()) {
            scheduler.rearranging(order);
        }
        if (FairShareSettings.tracksUsage(policy)) {
            scheduler.billing((job, task) -> order.chargeRate(job, task.partition()));
        }
        // A charge by cput alone is none in advance, and the plain walk can stop early.
        boolean inAdvance = !policy.get(FairShareSettings.USAGE).names().equals(List.of("cput"));
        if (policy.get(FairShareSettings.ON) && inAdvance && PbsProSettings.inForce(policy)) {
            scheduler.restaged(stage -> List.of(stage.taking(new FairShareWalk(order))));
        }
    }

    private static Stage cycle(Stage stage, Policy policy) {
        OnBlocked action = stage.onBlocked();
        if (!policy.get(PbsProSettings.STRICT)) {
            action = OnBlocked.PASS_OVER;
        } else if (stage.backfills()) {
            long depth = PbsProSettings.mostTopJobs(policy);
            action = depth == 0 ? OnBlocked.WAIT : OnBlocked.promise(depth, action.perArray());
        }
        return new Stage(stage.trigger(), stage.order(), () -> new TopJobs(policy), stage.search(), action);
    }

    /** Whether a job can start on vnodes that are promised to a top job, as one that takes buckets of a placement set can. */
    public static boolean overlooksTopJobs(Job job, Policy policy) {
        return PbsProSettings.inForce(policy)
                && Buckets.serveInSets(job.request(), !job.gates().reservation().isEmpty(), policy);
    }

    /** What an admin of PBS tunes. Queues, formulas and limits are the site's politics, and are left alone. */
    public static List<Tunable> tunables(Policy policy) {
        List<Tunable> all = new ArrayList<>(List.of(
                Tunable.of(Settings.DEPTH, "1", "4", "16", "64"),
                Tunable.of(PbsProSettings.STRICT, "on"),
                Tunable.of(PbsProSettings.FUZZY, "low", "high")));
        if (policy.get(PbsProSettings.FORMULA).equals(SortFormula.NONE)) {
            all.add(Tunable.of(PbsProSettings.JOB_KEYS, "none", "walltime LOW", "ncpus HIGH"));
        }
        return all;
    }
}

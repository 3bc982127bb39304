package org.slipway.model.schedulers.textbook;

import java.util.List;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Preset;
import org.slipway.model.policy.QueueOrder;
import org.slipway.model.policy.Settings;
import org.slipway.model.policy.Tunable;
import org.slipway.model.sched.LicencePlanning;
import org.slipway.model.sched.OnBlocked;
import org.slipway.model.sched.PassBudget;
import org.slipway.model.sched.Scheduler;
import org.slipway.model.sched.Stage;

/** The three schedulers of the literature. They differ only in what becomes of a job that cannot start now. */
public final class Textbook {
    /** First come, first served: every job behind it waits too. */
    public static final Preset FCFS =
            Preset.of("fcfs", Settings.BACKFILL.is(false), Settings.ORDER.is(QueueOrder.ARRIVAL));

    /** The first such job is promised its earliest start, and any job behind it may start that does not delay that. */
    public static final Preset EASY = Preset.of("easy", Settings.DEPTH.is(1L));

    /** Every such job is promised a start, which never gets later. */
    public static final Preset CONSERVATIVE =
            Preset.of("conservative", Settings.DEPTH.is(Settings.UNLIMITED), Settings.KEEP_PROMISES.is(true));

    private Textbook() {}

    public static Scheduler scheduler(Policy policy) {
        Stage inOrder = Stage.of(OnBlocked.WAIT);
        Stage backfill = Stage.of(OnBlocked.promise(policy.get(Settings.DEPTH), policy.get(Settings.ARRAY_PROMISES)))
                .within(PassBudget.ofTests(policy.get(Settings.JOBS_TESTED)));

        Scheduler scheduler = new Scheduler(policy.get(Settings.BACKFILL) ? backfill : inOrder);
        if (Settings.keepsPromises(policy)) {
            scheduler.keepingPromises();
        }
        if (Settings.plansLicences(policy)) {
            scheduler.planningLicences(LicencePlanning.ON);
        }
        Orders.ofJobs(policy).ifPresent(scheduler::sortingBy);
        return scheduler.placing(Orders::ofNodes);
    }

    /** The choices that the literature on backfilling compares. */
    public static List<Tunable> tunables() {
        return List.of(
                Tunable.of(Settings.BACKFILL, "on"),
                Tunable.of(Settings.DEPTH, "1", "4", "16"),
                Tunable.of(Settings.ORDER, "arrival", "shortest", "smallest", "largest"));
    }
}

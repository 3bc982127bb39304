package org.slipway.model.schedulers.slurm.settings;

import static org.slipway.model.policy.Entries.MOST_JOBS;
import static org.slipway.model.policy.Entries.choice;
import static org.slipway.model.policy.Entries.count;
import static org.slipway.model.policy.Entries.flag;
import static org.slipway.model.policy.Entries.number;
import static org.slipway.model.policy.Entries.seconds;
import static org.slipway.model.time.Times.HOUR;

import java.util.List;
import org.slipway.model.policy.PartOrder;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Setting.Group;
import org.slipway.model.sched.Pace;

/** The catalogue's entries for when Slurm's main scheduler runs, how far it goes, and what holds a pass up. */
public final class PassSettings {
    public static final Setting<PartOrder> PART_ORDER = choice(
                    "part-order", "Parts queue by", Group.SLURM, PartOrder.OWN)
            .help(
                    "Each part of a heterogeneous job by its own priority, or all together by the least, the mean or the most.")
            .slurm("bf_hetjob_prio")
            .when(SlurmSettings::usesSlurmTable);

    public static final Setting<Boolean> PARTS_AT_ONCE = flag(
                    "parts-at-once", "Parts start at once", Group.SLURM, false)
            .help("On, a heterogeneous job starts as soon as all its parts have room. Off, at the end of the pass.")
            .slurm("bf_hetjob_immediate")
            .when(SlurmSettings::usesSlurmTable);

    public static final Setting<Boolean> LIMITS_STOP = flag("stop-at-limits", "Stop at limits", Group.SLURM, false)
            .help("On, a job that a limit holds back still blocks its partition, and gets a promise.")
            .slurm("assoc_limit_stop")
            .when(SlurmSettings::usesSlurmTable);

    public static final Setting<Boolean> ENFORCE_PARTITION = flag(
                    "enforce-partition", "Check access before planning", Group.SLURM, false)
            .help(
                    "Off, as with EnforcePartLimits=NO, nodes are kept for a job whose account or group its partition refuses.")
            .when(SlurmSettings::usesSlurmTable);
    public static final Setting<Long> MAIN_PER_PARTITION = cap("main-per-partition", "Main tests per partition")
            .help("How many jobs of each partition the main scheduler tries.")
            .slurm("partition_job_depth");

    public static final Setting<Long> MAIN_STARTS = cap("main-starts", "Main starts per pass")
            .help("How many jobs the main scheduler starts before its pass ends.")
            .slurm("sched_max_job_start");

    public static final Setting<Long> MAIN_GAP = delay("main-gap", "Between main passes")
            .help("The least time between two passes of the main scheduler: sched_min_interval, in whole seconds.");

    public static final Setting<Long> BATCH_DELAY = delay("batch-delay", "Arrivals wait up to")
            .help("New jobs are looked at no more often than this.")
            .slurm("batch_sched_delay");

    public static final Setting<Boolean> DEFER = flag("defer", "Ends wait too", Group.SLURM, false)
            .help("On, a job's end does not call the main scheduler at once, and waits as new jobs do.")
            .when(SlurmSettings::backfillsPeriodically);

    public static final Setting<Long> COMPLETE_WAIT = delay("complete-wait", "Wait for completion")
            .help("For how long at most nothing is scheduled while a job is completing.")
            .slurm("CompleteWait");

    public static final Setting<Long> COMPLETING = delay("completing-time", "Completion takes")
            .help("For how long a job that has ended is completing, mostly in its epilog. No capture tells this.")
            .when(policy -> SlurmSettings.backfillsPeriodically(policy) && policy.get(COMPLETE_WAIT) > 0);

    public static final Setting<Boolean> WAIT_LOCALLY = flag(
                    "wait-locally", "Wait in its partitions only", Group.SLURM, false)
            .help("On, the main scheduler goes on in partitions that share no node with that of the completing job.")
            .slurm("reduce_completing_frag")
            .when(COMPLETING.applies());

    public static final List<Setting<?>> ALL = List.of(
            PART_ORDER,
            PARTS_AT_ONCE,
            LIMITS_STOP,
            ENFORCE_PARTITION,
            MAIN_PER_PARTITION,
            MAIN_STARTS,
            MAIN_GAP,
            BATCH_DELAY,
            DEFER,
            COMPLETE_WAIT,
            COMPLETING,
            WAIT_LOCALLY);

    private PassSettings() {}

    public static Pace pace(Policy policy) {
        long afterEnd = Math.min(policy.get(COMPLETE_WAIT), policy.get(COMPLETING));
        return new Pace(
                policy.get(MAIN_GAP),
                policy.get(BATCH_DELAY),
                policy.get(DEFER),
                afterEnd,
                afterEnd > 0 && policy.get(WAIT_LOCALLY),
                TimerSettings.timers(policy));
    }

    private static Setting<Long> cap(String key, String label) {
        return number(key, label, Group.SLURM, 0)
                .over(count(1, MOST_JOBS, "0 1 2 5 10 20 50 100 500").or("unlimited", 0))
                .when(SlurmSettings::backfillsPeriodically);
    }

    private static Setting<Long> delay(String key, String label) {
        return number(key, label, Group.SLURM, 0)
                .over(seconds(1, 24 * HOUR, "0 2s 3s 10s 30s 1m 5m").or("none", 0))
                .when(SlurmSettings::backfillsPeriodically);
    }
}

package org.slipway.model.policy;

import static org.slipway.model.policy.Entries.MOST_JOBS;
import static org.slipway.model.policy.Entries.choice;
import static org.slipway.model.policy.Entries.count;
import static org.slipway.model.policy.Entries.flag;
import static org.slipway.model.policy.Entries.number;
import static org.slipway.model.policy.Entries.percent;
import static org.slipway.model.policy.Entries.seconds;
import static org.slipway.model.time.Times.DAY;
import static org.slipway.model.time.Times.HOUR;
import static org.slipway.model.time.Times.MINUTE;
import static org.slipway.model.time.Times.YEAR;

import java.util.List;
import org.slipway.model.policy.Domain.Range;
import org.slipway.model.policy.Setting.Group;
import org.slipway.model.time.Times;

/** The settings that every scheduler has. Each adds its own, and {@code Catalogue} lists them all. */
public final class Settings {
    public static final long UNLIMITED = Times.FOREVER;

    public static final Range JOB_COUNT = count(1, MOST_JOBS, "1 2 3 5 10 20 50 100 200 500 1000 2000 5000 unlimited")
            .or("unlimited", UNLIMITED);

    public static final Setting<Boolean> BACKFILL = flag("backfill", "Backfill", Group.BACKFILL, true)
            .help("Lets a later job start ahead of a blocked one, as long as it delays no promise.")
            .setByPresets();
    public static final Setting<Long> WINDOW = number("backfill-window", "Backfill window", Group.BACKFILL, UNLIMITED)
            .over(seconds(MINUTE, YEAR, "15m 30m 1h 2h 3h 4h 6h 8h 12h 18h 1d 36h 2d 3d 5d 7d 14d 30d unlimited")
                    .or("unlimited", UNLIMITED))
            .help("How far ahead promises are made. A job that cannot start within it holds nothing, and can starve.")
            .slurm("bf_window", MINUTE)
            .when(Settings::backfills)
            .setByPresets();
    public static final Setting<Long> DEPTH = number("reservation-depth", "Reservation depth", Group.BACKFILL, 1)
            .over(count(0, MOST_JOBS, "0 1 2 3 4 5 8 10 20 50 100 500 unlimited")
                    .or("unlimited", UNLIMITED))
            .help("How many blocked jobs get a promise. EASY backfill gives one, conservative backfill all.")
            .maui("RESERVATIONDEPTH")
            .pbs("backfill_depth")
            .when(Settings::backfills)
            .setByPresets();
    public static final Setting<Long> RESOLUTION = number("resolution", "Resolution", Group.BACKFILL, 1)
            .over(seconds(1, DAY, "1s 10s 30s 1m 2m 5m 10m 15m 30m 1h"))
            .help("The grid that the plan rounds bookings to. A coarse one hides short holes.")
            .slurm("bf_resolution")
            .when(Settings::backfills)
            .setByPresets();
    public static final Setting<Long> JOBS_TESTED = number("jobs-tested", "Jobs tested", Group.BACKFILL, UNLIMITED)
            .over(JOB_COUNT)
            .help("How many jobs a backfill pass tries. Those further down are neither promised nor backfilled.")
            .slurm("bf_max_job_test")
            .when(Settings::backfills)
            .setByPresets();

    public static final Setting<Boolean> PLAN_LICENCES = flag("plan-licences", "Plan licences", Group.PASSES, false)
            .help(
                    "On, a job that waits for licences gets a promise that holds them. Off, it is passed over until they are free.")
            .slurm("bf_licenses")
            .when(Settings::rebuildsPromises);

    public static final Setting<QueueOrder> ORDER = choice("queue-order", "Order by", Group.ORDER, QueueOrder.PRIORITY)
            .help(
                    "The order of the queue: by partition tier and priority, by arrival, by time limit, by cores, by Maui's priority or as PBS sorts.")
            .setByPresets();
    public static final Setting<Long> USAGE = number("limit-used", "Share of limit used", Group.WORKLOAD, 0)
            .over(percent(1, 100, "0 5 10 20 30 40 50 60 70 80 90 100").or("recorded", 0))
            .help(
                    "How much of its time limit every job really runs for. As recorded, a job with no known run time uses it all.");
    public static final Setting<Long> OVERRUN = number("overrun", "Overrun allowed", Group.WORKLOAD, 0)
            .over(seconds(1, YEAR, "0 1m 5m 15m 1h 6h 1d").or("none", 0).or("unlimited", YEAR))
            .help(
                    "How long a job whose run time is longer may run past its limit. Only once it does is that time planned for.")
            .slurm("OverTimeLimit", MINUTE);

    public static final Setting<Long> LOAD = number("load", "Continuing load", Group.WORKLOAD, 0)
            .over(percent(1, 300, "0 20 40 50 60 70 80 90 100 110 120 150").or("off", 0))
            .help(
                    "Adds arrivals, resampled from the snapshot's own jobs, that ask for this share of the cores that are up.");
    public static final Setting<Long> HORIZON = number("horizon", "Horizon", Group.WORKLOAD, 3 * DAY)
            .over(seconds(HOUR, YEAR, "6h 12h 1d 2d 3d 5d 7d 14d 30d"))
            .help("How long the continuing load lasts. The metrics cover exactly this time.")
            .when(policy -> policy.get(LOAD) > 0);
    public static final Setting<Long> SEED = number("seed", "Seed", Group.WORKLOAD, 1)
            .over(count(0, Integer.MAX_VALUE, "1 2 3 4 5 6 7 8 9 10"))
            .help("Picks the arrivals of the continuing load. The same seed gives the same jobs under every policy.")
            .when(policy -> policy.get(LOAD) > 0);

    public static final Setting<NodeOrder> NODE_ORDER = choice(
                    "node-order", "Node selection", Group.NODES, NodeOrder.FIRST)
            .help("Which of the nodes with room a job gets. Slurm takes the best-fitting run of neighbours.")
            .setByPresets();
    public static final Setting<Boolean> SHARE_NODES = flag("share-nodes", "Jobs share nodes", Group.NODES, true)
            .help("On, as with select/cons_tres, jobs take cores. Off, as with select/linear, they take whole nodes.");
    public static final Setting<Boolean> TRACK_MEMORY = flag("track-memory", "Jobs use up memory", Group.NODES, true)
            .help("Off, a node must be large enough for a job, but what its other jobs use is not counted.")
            .when(policy -> policy.get(SHARE_NODES));

    public static final Setting<Boolean> KEEP_PROMISES = flag("keep-promises", "Keep promises", Group.PASSES, false)
            .help("On, a promise only ever moves earlier. Off, every pass makes its promises afresh.")
            .when(Settings::backfills)
            .setByPresets();
    public static final Setting<Reserving> RESERVING = choice(
                    "reserve", "Promises hold", Group.PASSES, Reserving.RESOURCES)
            .help("Just the resources that the job needs, or whole nodes found by Slurm's own search.")
            .when(Settings::rebuildsPromises)
            .setByPresets();
    public static final Setting<Long> ARRAY_PROMISES = number("array-promises", "Promises per array", Group.PASSES, 20)
            .over(count(0, MOST_JOBS, "1 2 5 10 20 50 100 1000").or("unlimited", UNLIMITED))
            .help("How many tasks of one array can hold a promise at once.")
            .slurm("bf_max_job_array_resv")
            .when(Settings::backfills)
            .setByPresets();
    public static final Setting<Boolean> ENFORCE_LIMITS = flag("enforce-limits", "Enforce limits", Group.PRIORITY, true)
            .help("Whether the snapshot's QOS and association limits hold jobs back.");

    public static final Setting<Preemption> PREEMPTION = choice(
                    "preemption", "Preemption", Group.PRIORITY, Preemption.OFF)
            .help("What becomes of running jobs whose nodes a job with the right to preempt them needs.")
            .when(policy -> !keepsPromises(policy));

    public static final Setting<Preemption.By> PREEMPT_BY = choice(
                    "preempt-by", "Preempt by", Group.PRIORITY, Preemption.By.PARTITION)
            .help("What gives that right: a higher partition tier, or a QOS that lists the other job's.")
            .when(Settings::preempts);

    public static final Setting<Long> REQUEUE_DELAY = number("requeue-delay", "Requeued jobs wait", Group.SLURM, 0)
            .over(seconds(1, DAY, "0 30s 121s 5m 20m").or("none", 0))
            .help("How long a job that is requeued must wait before it may start again. It then also loses its age.")
            .when(Settings::preempts);

    public static final Setting<Long> TIME_SLICE = number("time-slice", "Time slice", Group.SLURM, 0)
            .over(seconds(1, DAY, "0 30s 1m 5m 30m").or("none", 0))
            .help("Jobs that were given the same cores take turns of this length. With none, they run side by side.")
            .when(policy -> !keepsPromises(policy));

    /** These say which jobs arrive, so a what-if and its baseline share them. */
    public static final List<Setting<?>> ARRIVALS = List.of(LOAD, HORIZON, SEED);

    private Settings() {}

    public static boolean preempts(Policy policy) {
        return policy.get(PREEMPTION) != Preemption.OFF && !keepsPromises(policy);
    }

    public static boolean keepsPromises(Policy policy) {
        return backfills(policy) && policy.get(KEEP_PROMISES);
    }

    public static boolean plansLicences(Policy policy) {
        return rebuildsPromises(policy) && policy.get(PLAN_LICENCES);
    }

    private static boolean backfills(Policy policy) {
        return policy.get(BACKFILL);
    }

    public static boolean rebuildsPromises(Policy policy) {
        return backfills(policy) && !policy.get(KEEP_PROMISES);
    }

    public static boolean usesPriority(Policy policy) {
        return policy.get(ORDER) == QueueOrder.PRIORITY;
    }
}

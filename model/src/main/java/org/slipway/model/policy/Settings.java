package org.slipway.model.policy;

import static org.slipway.model.policy.Entries.MOST_JOBS;
import static org.slipway.model.policy.Entries.range;
import static org.slipway.model.policy.Entries.setting;
import static org.slipway.model.time.Times.DAY;
import static org.slipway.model.time.Times.HOUR;
import static org.slipway.model.time.Times.MINUTE;
import static org.slipway.model.time.Times.YEAR;

import java.util.List;
import java.util.Map;
import org.slipway.model.policy.Domain.Range;
import org.slipway.model.policy.Domain.Unit;
import org.slipway.model.policy.Setting.Group;
import org.slipway.model.time.Times;

/** The settings that every scheduler has. Each adds its own, and {@code Catalogue} lists them all. */
public final class Settings {
    public static final long UNLIMITED = Times.FOREVER;

    private static final Map<String, Long> OR_UNLIMITED = Map.of("unlimited", UNLIMITED);
    public static final Range JOB_COUNT = range(
            Unit.COUNT, 1, MOST_JOBS, OR_UNLIMITED, 1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, UNLIMITED);

    public static final Setting<Boolean> BACKFILL = setting(
                    "backfill",
                    "Backfill",
                    Group.BACKFILL,
                    new Domain.Flag(),
                    true,
                    "Lets a later job start ahead of a blocked one, as long as it delays no promise.")
            .setByPresets();
    public static final Setting<Long> WINDOW = setting(
                    "backfill-window",
                    "Backfill window",
                    Group.BACKFILL,
                    range(
                            Unit.SECONDS,
                            MINUTE,
                            YEAR,
                            OR_UNLIMITED,
                            15 * MINUTE,
                            30 * MINUTE,
                            HOUR,
                            2 * HOUR,
                            3 * HOUR,
                            4 * HOUR,
                            6 * HOUR,
                            8 * HOUR,
                            12 * HOUR,
                            18 * HOUR,
                            DAY,
                            36 * HOUR,
                            2 * DAY,
                            3 * DAY,
                            5 * DAY,
                            7 * DAY,
                            14 * DAY,
                            30 * DAY,
                            UNLIMITED),
                    UNLIMITED,
                    "How far ahead promises are made. A job that cannot start within it holds nothing, and can starve.")
            .slurm("bf_window", MINUTE)
            .when(Settings::backfills)
            .setByPresets();
    public static final Setting<Long> DEPTH = setting(
                    "reservation-depth",
                    "Reservation depth",
                    Group.BACKFILL,
                    range(Unit.COUNT, 0, MOST_JOBS, OR_UNLIMITED, 0, 1, 2, 3, 4, 5, 8, 10, 20, 50, 100, 500, UNLIMITED),
                    1L,
                    "How many blocked jobs get a promise. EASY backfill gives one, conservative backfill all.")
            .maui("RESERVATIONDEPTH")
            .when(Settings::backfills)
            .setByPresets();
    public static final Setting<Long> RESOLUTION = setting(
                    "resolution",
                    "Resolution",
                    Group.BACKFILL,
                    range(
                            Unit.SECONDS,
                            1,
                            DAY,
                            Map.of(),
                            1,
                            10,
                            30,
                            MINUTE,
                            2 * MINUTE,
                            5 * MINUTE,
                            10 * MINUTE,
                            15 * MINUTE,
                            30 * MINUTE,
                            HOUR),
                    1L,
                    "The grid that the plan rounds bookings to. A coarse one hides short holes.")
            .slurm("bf_resolution")
            .when(Settings::backfills)
            .setByPresets();
    public static final Setting<Long> JOBS_TESTED = setting(
                    "jobs-tested",
                    "Jobs tested",
                    Group.BACKFILL,
                    JOB_COUNT,
                    UNLIMITED,
                    "How many jobs a backfill pass tries. Those further down are neither promised nor backfilled.")
            .slurm("bf_max_job_test")
            .when(Settings::backfills)
            .setByPresets();

    public static final Setting<Boolean> PLAN_LICENCES = setting(
                    "plan-licences",
                    "Plan licences",
                    Group.PASSES,
                    new Domain.Flag(),
                    false,
                    "On, a job that waits for licences gets a promise that holds them. Off, it is passed over until they are free.")
            .slurm("bf_licenses")
            .when(Settings::rebuildsPromises);

    public static final Setting<QueueOrder> ORDER = setting(
                    "queue-order",
                    "Order by",
                    Group.ORDER,
                    new Domain.Choice<>(QueueOrder.class),
                    QueueOrder.PRIORITY,
                    "The order of the queue: by partition tier and priority, by arrival, by time limit, by cores or by Maui's priority.")
            .setByPresets();
    public static final Setting<Long> USAGE = setting(
            "limit-used",
            "Share of limit used",
            Group.WORKLOAD,
            range(Unit.PERCENT, 1, 100, Map.of("recorded", 0L), 0, 5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100),
            0L,
            "How much of its time limit every job really runs for. As recorded, a job with no known run time uses it all.");
    public static final Setting<Long> OVERRUN = setting(
                    "overrun",
                    "Overrun allowed",
                    Group.WORKLOAD,
                    range(
                            Unit.SECONDS,
                            1,
                            YEAR,
                            Map.of("none", 0L, "unlimited", YEAR),
                            0,
                            MINUTE,
                            5 * MINUTE,
                            15 * MINUTE,
                            HOUR,
                            6 * HOUR,
                            DAY),
                    0L,
                    "How long a job whose run time is longer may run past its limit. Only once it does is that time planned for.")
            .slurm("OverTimeLimit", MINUTE);

    public static final Setting<Long> LOAD = setting(
            "load",
            "Continuing load",
            Group.WORKLOAD,
            range(Unit.PERCENT, 1, 300, Map.of("off", 0L), 0, 20, 40, 50, 60, 70, 80, 90, 100, 110, 120, 150),
            0L,
            "Adds arrivals, resampled from the snapshot's own jobs, that ask for this share of the cores that are up.");
    public static final Setting<Long> HORIZON = setting(
                    "horizon",
                    "Horizon",
                    Group.WORKLOAD,
                    range(
                            Unit.SECONDS,
                            HOUR,
                            YEAR,
                            Map.of(),
                            6 * HOUR,
                            12 * HOUR,
                            DAY,
                            2 * DAY,
                            3 * DAY,
                            5 * DAY,
                            7 * DAY,
                            14 * DAY,
                            30 * DAY),
                    3 * DAY,
                    "How long the continuing load lasts. The metrics cover exactly this time.")
            .when(policy -> policy.get(LOAD) > 0);
    public static final Setting<Long> SEED = setting(
                    "seed",
                    "Seed",
                    Group.WORKLOAD,
                    range(Unit.COUNT, 0, Integer.MAX_VALUE, Map.of(), 1, 2, 3, 4, 5, 6, 7, 8, 9, 10),
                    1L,
                    "Picks the arrivals of the continuing load. The same seed gives the same jobs under every policy.")
            .when(policy -> policy.get(LOAD) > 0);

    public static final Setting<NodeOrder> NODE_ORDER = setting(
                    "node-order",
                    "Node selection",
                    Group.NODES,
                    new Domain.Choice<>(NodeOrder.class),
                    NodeOrder.FIRST,
                    "Which of the nodes with room a job gets. Slurm takes the best-fitting run of neighbours.")
            .setByPresets();
    public static final Setting<Boolean> SHARE_NODES = setting(
            "share-nodes",
            "Jobs share nodes",
            Group.NODES,
            new Domain.Flag(),
            true,
            "On, as with select/cons_tres, jobs take cores. Off, as with select/linear, they take whole nodes.");
    public static final Setting<Boolean> TRACK_MEMORY = setting(
                    "track-memory",
                    "Jobs use up memory",
                    Group.NODES,
                    new Domain.Flag(),
                    true,
                    "Off, a node must be large enough for a job, but what its other jobs use is not counted.")
            .when(policy -> policy.get(SHARE_NODES));

    public static final Setting<Boolean> KEEP_PROMISES = setting(
                    "keep-promises",
                    "Keep promises",
                    Group.PASSES,
                    new Domain.Flag(),
                    false,
                    "On, a promise only ever moves earlier. Off, every pass makes its promises afresh.")
            .when(Settings::backfills)
            .setByPresets();
    public static final Setting<Reserving> RESERVING = setting(
                    "reserve",
                    "Promises hold",
                    Group.PASSES,
                    new Domain.Choice<>(Reserving.class),
                    Reserving.RESOURCES,
                    "Just the resources that the job needs, or whole nodes found by Slurm's own search.")
            .when(Settings::rebuildsPromises)
            .setByPresets();
    public static final Setting<Long> ARRAY_PROMISES = setting(
                    "array-promises",
                    "Promises per array",
                    Group.PASSES,
                    range(Unit.COUNT, 0, MOST_JOBS, OR_UNLIMITED, 1, 2, 5, 10, 20, 50, 100, 1000),
                    20L,
                    "How many tasks of one array can hold a promise at once.")
            .slurm("bf_max_job_array_resv")
            .when(Settings::backfills)
            .setByPresets();
    public static final Setting<Boolean> ENFORCE_LIMITS = setting(
            "enforce-limits",
            "Enforce limits",
            Group.PRIORITY,
            new Domain.Flag(),
            true,
            "Whether the snapshot's QOS and association limits hold jobs back.");

    public static final Setting<Preemption> PREEMPTION = setting(
                    "preemption",
                    "Preemption",
                    Group.PRIORITY,
                    new Domain.Choice<>(Preemption.class),
                    Preemption.OFF,
                    "What becomes of running jobs whose nodes a job with the right to preempt them needs.")
            .when(policy -> !keepsPromises(policy));

    public static final Setting<Preemption.By> PREEMPT_BY = setting(
                    "preempt-by",
                    "Preempt by",
                    Group.PRIORITY,
                    new Domain.Choice<>(Preemption.By.class),
                    Preemption.By.PARTITION,
                    "What gives that right: a higher partition tier, or a QOS that lists the other job's.")
            .when(Settings::preempts);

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

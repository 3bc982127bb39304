package org.slipway.model.schedulers.slurm.settings;

import static org.slipway.model.policy.Entries.MOST_JOBS;
import static org.slipway.model.policy.Entries.range;
import static org.slipway.model.policy.Entries.setting;
import static org.slipway.model.time.Times.DAY;
import static org.slipway.model.time.Times.HOUR;
import static org.slipway.model.time.Times.MINUTE;
import static org.slipway.model.time.Times.YEAR;

import java.util.List;
import java.util.Map;
import org.slipway.model.policy.Domain;
import org.slipway.model.policy.Domain.Range;
import org.slipway.model.policy.Domain.Unit;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Reserving;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Setting.Group;
import org.slipway.model.policy.Settings;

/** The catalogue's entries that only Slurm's main and backfill schedulers have. */
public final class SlurmSettings {
    public static final Setting<SlurmVersion> SLURM_VERSION = setting(
                    "slurm-version",
                    "Slurm's rules of",
                    Group.PASSES,
                    new Domain.Choice<>(SlurmVersion.class),
                    SlurmVersion.V24_11,
                    "The release of Slurm whose search is followed. A capture sets its own.")
            .when(SlurmSettings::usesSlurmTable);

    public static final Setting<Long> INTERVAL = setting(
                    "backfill-interval",
                    "Backfill interval",
                    Group.PASSES,
                    range(
                            Unit.SECONDS,
                            1,
                            DAY,
                            Map.of("always", 0L),
                            0,
                            10,
                            30,
                            MINUTE,
                            2 * MINUTE,
                            5 * MINUTE,
                            10 * MINUTE,
                            30 * MINUTE),
                    0L,
                    "The time between backfill passes, or a pass at every event. Between them, jobs start only in queue order.")
            .slurm("bf_interval")
            .when(Settings::rebuildsPromises)
            .setByPresets();

    public static final Setting<Long> MAIN_DEPTH = setting(
                    "main-depth",
                    "Jobs tested between passes",
                    Group.PASSES,
                    Settings.JOB_COUNT,
                    100L,
                    "How many jobs the main scheduler tries at each event between backfill passes.")
            .slurm("default_queue_depth")
            .when(SlurmSettings::backfillsPeriodically)
            .setByPresets();

    public static final Setting<Long> TABLE_SIZE = setting(
                    "table-size",
                    "Time slices",
                    Group.PASSES,
                    range(Unit.COUNT, 2, MOST_JOBS, Map.of("auto", 0L), 0, 10, 50, 100, 500, 1000, 5000, 20_000),
                    0L,
                    "How many time slices Slurm's table may be cut into before the pass ends; auto is the number of jobs tested.")
            .slurm("bf_node_space_size")
            .when(SlurmSettings::usesSlurmTable)
            .setByPresets();

    public static final Setting<Long> MAIN_INTERVAL = setting(
                    "main-interval",
                    "Full pass every",
                    Group.PASSES,
                    range(Unit.SECONDS, 1, DAY, Map.of(), 10, 30, MINUTE, 5 * MINUTE, 30 * MINUTE),
                    MINUTE,
                    "At the first event after each such interval, the main scheduler goes through the whole queue.")
            .slurm("sched_interval")
            .when(SlurmSettings::backfillsPeriodically);

    public static final Setting<Long> TESTS_PER_USER = slurmCap(
            "tests-per-user",
            "Tests per user",
            "How many of one user's jobs a backfill pass tries.",
            "bf_max_job_user");
    public static final Setting<Long> TESTS_PER_PARTITION = slurmCap(
            "tests-per-partition",
            "Tests per partition",
            "How many jobs of one partition it tries.",
            "bf_max_job_part");
    public static final Setting<Long> TESTS_PER_USER_PARTITION = slurmCap(
            "tests-per-user-partition",
            "Per user and partition",
            "How many of one user's jobs it tries in each partition.",
            "bf_max_job_user_part");
    public static final Setting<Long> TESTS_PER_ASSOCIATION = slurmCap(
            "tests-per-association",
            "Tests per association",
            "How many of one user's jobs it tries in each account.",
            "bf_max_job_assoc");
    public static final Setting<Long> STARTS = slurmCap(
            "starts-per-pass",
            "Starts per pass",
            "How many jobs a backfill pass starts before it ends.",
            "bf_max_job_start");
    public static final Setting<Long> PROMISES_PER_PARTITION = slurmCap(
            "promises-per-partition",
            "Promises per partition",
            "How many jobs of each partition get a promise.",
            "bf_job_part_count_reserve");
    public static final Setting<Long> LEAST_PRIORITY = slurmTuning(
            "least-priority",
            "Promise from priority",
            range(Unit.COUNT, 1, 0xFFFF_FFFFL, Map.of("any", 0L), 0, 100, 1000, 5000, 10_000, 100_000),
            "A job below this priority starts if it can, but nothing is kept for it.",
            "bf_min_prio_reserve");
    public static final Setting<Long> LEAST_AGE = slurmTuning(
            "least-age",
            "Promise from age",
            range(Unit.SECONDS, 1, YEAR, Map.of("any", 0L), 0, MINUTE, 10 * MINUTE, HOUR, 6 * HOUR, DAY),
            "The same for a job that has waited less than this.",
            "bf_min_age_reserve");
    public static final Setting<Boolean> ONE_PROMISE = slurmFlag(
            "one-promise",
            "One promise per job",
            "A job in several partitions gets a promise in only the first that has one for it.",
            "bf_one_resv_per_job");
    public static final Setting<Boolean> RESERVE_RUNNING = slurmFlag(
            "reserve-running",
            "Running jobs in the table",
            "On shared nodes, enters running --exclusive jobs in the table of time slices, as promises are. Planning licences does so too.",
            "bf_running_job_reserve");
    public static final Setting<Boolean> BUSY_NODES = slurmFlag(
            "busy-nodes",
            "Promise busy nodes first",
            "On shared nodes, a promise takes nodes that are in use before idle ones.",
            "bf_busy_nodes");
    public static final Setting<Boolean> MAGNETIC_PROMISES = slurmFlag(
            "magnetic-promises",
            "Promises in magnetic reservations",
            "Lets a job hold nodes in a magnetic reservation that it did not name.",
            "bf_allow_magnetic_slot");
    public static final Setting<Long> BATCH_STEP = slurmTuning(
            "batch-step",
            "Batch step",
            range(Unit.SECONDS, 1, DAY, Map.of("doubling", 0L), 0, 30, MINUTE, 5 * MINUTE, 30 * MINUTE),
            "On shared nodes, running jobs are ended in batches whose reach grows by this, or doubles.",
            "bf_window_linear");
    public static final Setting<Long> PASS_TIME = slurmTuning(
            "pass-time",
            "Time for a pass",
            range(Unit.SECONDS, 1, DAY, Map.of("interval", 0L), 0, 5, 30, MINUTE, 5 * MINUTE, 30 * MINUTE, HOUR),
            "A backfill pass ends when its tests, at the cost below, add up to this.",
            "bf_max_time");
    public static final Setting<Long> TEST_COST = setting(
                    "test-cost",
                    "Microseconds a test",
                    Group.SLURM,
                    range(Unit.COUNT, 1, 100_000_000, Map.of("free", 0L), 0, 100, 1000, 10_000, 100_000, 1_000_000),
                    0L,
                    "What testing one job costs the controller. A capture takes it from the last backfill cycle in sdiag.")
            .when(SlurmSettings::usesSlurmTable);

    public static final List<Setting<?>> TUNING = List.of(
            TESTS_PER_USER,
            TESTS_PER_PARTITION,
            TESTS_PER_USER_PARTITION,
            TESTS_PER_ASSOCIATION,
            STARTS,
            PROMISES_PER_PARTITION,
            LEAST_PRIORITY,
            LEAST_AGE,
            ONE_PROMISE,
            RESERVE_RUNNING,
            BUSY_NODES,
            MAGNETIC_PROMISES,
            BATCH_STEP,
            PASS_TIME,
            TEST_COST);

    private SlurmSettings() {}

    public static boolean usesSlurmTable(Policy policy) {
        return Settings.rebuildsPromises(policy) && policy.get(Settings.RESERVING) == Reserving.WHOLE_NODES;
    }

    public static boolean backfillsPeriodically(Policy policy) {
        return Settings.rebuildsPromises(policy) && policy.get(INTERVAL) > 0;
    }

    private static Setting<Long> slurmCap(String key, String label, String help, String name) {
        return slurmTuning(
                key,
                label,
                range(Unit.COUNT, 1, MOST_JOBS, Map.of("unlimited", 0L), 0, 1, 2, 5, 10, 20, 50, 100, 500),
                help,
                name);
    }

    private static Setting<Long> slurmTuning(String key, String label, Range range, String help, String name) {
        return setting(key, label, Group.SLURM, range, 0L, help).slurm(name).when(SlurmSettings::usesSlurmTable);
    }

    private static Setting<Boolean> slurmFlag(String key, String label, String help, String name) {
        return setting(key, label, Group.SLURM, new Domain.Flag(), false, help)
                .slurm(name)
                .when(SlurmSettings::usesSlurmTable);
    }
}

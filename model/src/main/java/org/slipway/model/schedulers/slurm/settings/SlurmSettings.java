package org.slipway.model.schedulers.slurm.settings;

import static org.slipway.model.policy.Entries.MOST_JOBS;
import static org.slipway.model.policy.Entries.choice;
import static org.slipway.model.policy.Entries.count;
import static org.slipway.model.policy.Entries.flag;
import static org.slipway.model.policy.Entries.number;
import static org.slipway.model.policy.Entries.seconds;
import static org.slipway.model.time.Times.DAY;
import static org.slipway.model.time.Times.MINUTE;
import static org.slipway.model.time.Times.YEAR;

import java.util.List;
import java.util.stream.Stream;
import org.slipway.model.policy.Domain.Range;
import org.slipway.model.policy.Entries;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Reserving;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Setting.Group;
import org.slipway.model.policy.Settings;

/** The catalogue's entries that only Slurm's main and backfill schedulers have. */
public final class SlurmSettings {
    private static final Range CAP =
            count(1, MOST_JOBS, "0 1 2 5 10 20 50 100 500").or("unlimited", 0);

    public static final Setting<SlurmVersion> SLURM_VERSION = choice(
                    "slurm-version", "Slurm's rules of", Group.PASSES, SlurmVersion.V24_11)
            .help("The release of Slurm whose search is followed. A capture sets its own.")
            .when(SlurmSettings::usesSlurmTable);

    public static final Setting<Long> INTERVAL = number("backfill-interval", "Backfill interval", Group.PASSES, 0)
            .over(seconds(1, DAY, "0 10s 30s 1m 2m 5m 10m 30m").or("always", 0))
            .help(
                    "The time between backfill passes, or a pass at every event. Between them, jobs start only in queue order.")
            .slurm("bf_interval")
            .when(Settings::rebuildsPromises)
            .setByPresets();

    public static final Setting<Long> MAIN_DEPTH = number("main-depth", "Jobs tested between passes", Group.PASSES, 100)
            .over(Settings.JOB_COUNT)
            .help("How many jobs the main scheduler tries at each event between backfill passes.")
            .slurm("default_queue_depth")
            .when(SlurmSettings::backfillsPeriodically)
            .setByPresets();

    public static final Setting<Long> TABLE_SIZE = number("table-size", "Time slices", Group.PASSES, 0)
            .over(count(2, MOST_JOBS, "0 10 50 100 500 1000 5000 20000").or("auto", 0))
            .help(
                    "How many time slices Slurm's table may be cut into before the pass ends; auto is the number of jobs tested.")
            .slurm("bf_node_space_size")
            .when(SlurmSettings::usesSlurmTable)
            .setByPresets();

    public static final Setting<Long> MAIN_INTERVAL = number("main-interval", "Full pass every", Group.PASSES, MINUTE)
            .over(seconds(1, DAY, "0 10s 30s 1m 5m 30m").or("never", 0))
            .help(
                    "At the first event after each such interval, the main scheduler goes through the whole queue. With never, only backfill starts jobs.")
            .slurm("sched_interval")
            .when(SlurmSettings::backfillsPeriodically);

    public static final Setting<Long> TESTS_PER_USER = tuning("tests-per-user", "Tests per user")
            .over(CAP)
            .help("How many of one user's jobs a backfill pass tries.")
            .slurm("bf_max_job_user");
    public static final Setting<Long> TESTS_PER_PARTITION = tuning("tests-per-partition", "Tests per partition")
            .over(CAP)
            .help("How many jobs of one partition it tries.")
            .slurm("bf_max_job_part");
    public static final Setting<Long> TESTS_PER_USER_PARTITION = tuning(
                    "tests-per-user-partition", "Per user and partition")
            .over(CAP)
            .help("How many of one user's jobs it tries in each partition.")
            .slurm("bf_max_job_user_part");
    public static final Setting<Long> TESTS_PER_ASSOCIATION = tuning("tests-per-association", "Tests per association")
            .over(CAP)
            .help("How many of one user's jobs it tries in each account.")
            .slurm("bf_max_job_assoc");
    public static final Setting<Long> STARTS = tuning("starts-per-pass", "Starts per pass")
            .over(CAP)
            .help("How many jobs a backfill pass starts before it ends.")
            .slurm("bf_max_job_start");
    public static final Setting<Long> PROMISES_PER_PARTITION = tuning(
                    "promises-per-partition", "Promises per partition")
            .over(CAP)
            .help("How many jobs of each partition get a promise.")
            .slurm("bf_job_part_count_reserve");
    public static final Setting<Long> LEAST_PRIORITY = tuning("least-priority", "Promise from priority")
            .over(count(1, 0xFFFF_FFFFL, "0 100 1000 5000 10000 100000").or("any", 0))
            .help("A job below this priority starts if it can, but nothing is kept for it.")
            .slurm("bf_min_prio_reserve");
    public static final Setting<Long> LEAST_AGE = tuning("least-age", "Promise from age")
            .over(seconds(1, YEAR, "0 1m 10m 1h 6h 1d").or("any", 0))
            .help("The same for a job that has waited less than this.")
            .slurm("bf_min_age_reserve");
    public static final Setting<Boolean> ONE_PROMISE = option("one-promise", "One promise per job")
            .help("A job in several partitions gets a promise in only the first that has one for it.")
            .slurm("bf_one_resv_per_job");
    public static final Setting<Boolean> RESERVE_RUNNING = option("reserve-running", "Running jobs in the table")
            .help(
                    "On shared nodes, enters running --exclusive jobs in the table of time slices, as promises are. Planning licences does so too.")
            .slurm("bf_running_job_reserve");
    public static final Setting<Boolean> BUSY_NODES = option("busy-nodes", "Promise busy nodes first")
            .help("On shared nodes, a promise takes nodes that are in use before idle ones.")
            .slurm("bf_busy_nodes");
    public static final Setting<Boolean> MAGNETIC_PROMISES = option(
                    "magnetic-promises", "Promises in magnetic reservations")
            .help("Lets a job hold nodes in a magnetic reservation that it did not name.")
            .slurm("bf_allow_magnetic_slot");
    public static final Setting<Long> BATCH_STEP = tuning("batch-step", "Batch step")
            .over(seconds(1, DAY, "0 30s 1m 5m 30m").or("doubling", 0))
            .help("On shared nodes, running jobs are ended in batches whose reach grows by this, or doubles.")
            .slurm("bf_window_linear");
    public static final Setting<Long> PASS_TIME = tuning("pass-time", "Time for a pass")
            .over(seconds(1, DAY, "0 5s 30s 1m 5m 30m 1h").or("interval", 0))
            .help("A backfill pass ends when its tests, at the cost below, add up to this.")
            .slurm("bf_max_time");
    public static final Setting<Long> TEST_COST = number("test-cost", "Microseconds a test", Group.SLURM, 0)
            .over(count(1, 100_000_000, "0 100 1000 10000 100000 1000000").or("free", 0))
            .help(
                    "What testing one job costs the controller. A capture takes it from the last backfill cycle in sdiag.")
            .when(SlurmSettings::usesSlurmTable);

    private static final List<Setting<?>> OF_BACKFILL = List.of(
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

    public static final List<Setting<?>> TUNING = Stream.of(
                    OF_BACKFILL, PassSettings.ALL, TimerSettings.ALL, PreemptSettings.ALL)
            .flatMap(List::stream)
            .toList();

    private SlurmSettings() {}

    public static boolean usesSlurmTable(Policy policy) {
        return Settings.rebuildsPromises(policy) && policy.get(Settings.RESERVING) == Reserving.WHOLE_NODES;
    }

    public static boolean backfillsPeriodically(Policy policy) {
        return Settings.rebuildsPromises(policy) && policy.get(INTERVAL) > 0;
    }

    /** One that is off at 0. */
    private static Entries.Numeric tuning(String key, String label) {
        return range -> number(key, label, Group.SLURM, 0).over(range).when(SlurmSettings::usesSlurmTable);
    }

    private static Setting<Boolean> option(String key, String label) {
        return flag(key, label, Group.SLURM, false).when(SlurmSettings::usesSlurmTable);
    }
}

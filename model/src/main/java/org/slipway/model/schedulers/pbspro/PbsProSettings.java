package org.slipway.model.schedulers.pbspro;

import static org.slipway.model.policy.Entries.count;
import static org.slipway.model.policy.Entries.flag;
import static org.slipway.model.policy.Entries.number;
import static org.slipway.model.policy.Entries.seconds;
import static org.slipway.model.policy.Entries.setting;

import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Domain;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.QueueOrder;
import org.slipway.model.policy.Reserving;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Setting.Group;
import org.slipway.model.policy.Settings;
import org.slipway.model.time.Times;

/** The catalogue's entries for PBS's own scheduler. */
public final class PbsProSettings {
    public static final Setting<Boolean> RULES = flag("pbs-rules", "PBS's scheduler", Group.PBS, false)
            .help("On, jobs are placed in chunks and planned on a calendar as by PBS Pro and OpenPBS.")
            .when(PbsProSettings::canAct)
            .setByPresets();
    public static final Setting<Boolean> STRICT = flag("strict-ordering", "Strict ordering", Group.PBS, true)
            .help(
                    "On, blocked jobs become top jobs, which are promised a start. Off, whatever fits starts, and large jobs can starve.")
            .pbs("strict_ordering")
            .when(PbsProSettings::inForce);
    public static final Setting<QueueDepths> QUEUE_DEPTHS = setting(
                    "queue-depths", "Queues' own depths", Group.PBS, QueueDepths.DOMAIN, QueueDepths.NONE)
            .help(
                    "A queue with a backfill_depth of its own has that many top jobs, which do not count against the server's depth.")
            .when(PbsProSettings::inForce);
    public static final Setting<Long> FUZZY = number("backfill-fuzzy", "Fuzzy times", Group.PBS, Times.MINUTE)
            .over(seconds(1, Times.DAY, "off low 5m medium 30m high")
                    .or("off", 1)
                    .or("low", Times.MINUTE)
                    .or("medium", 10 * Times.MINUTE)
                    .or("high", Times.HOUR))
            .help(
                    "A top job is tried only after the last event of each stretch of this length, which is quicker and plans it later.")
            .pbs("opt_backfill_fuzzy")
            .when(PbsProSettings::inForce);
    public static final Setting<Boolean> BY_QUEUE = flag("by-queue", "Queue by queue", Group.PBS, true)
            .help(
                    "On, all jobs of a queue come before those of the next, by falling priority. A queue's priority is its partition's tier.")
            .pbs("by_queue")
            .when(PbsProSettings::sorts);
    public static final Setting<Long> EXPRESS = number("express-priority", "Express queues from", Group.PBS, 150)
            .over(count(-1024, 1023, "50 100 150 200 500 none").or("none", Settings.UNLIMITED))
            .help("Jobs of a queue with at least this priority come before all others. They preempt none.")
            .pbs("preempt_queue_prio")
            .when(PbsProSettings::sorts);
    public static final Setting<SortFormula> FORMULA = setting(
                    "sort-formula",
                    "Sort formula",
                    Group.PBS,
                    new Domain.Text<>(
                            SortFormula.class,
                            SortFormula::new,
                            "arithmetic such as queue_priority + ncpus/2, or none"),
                    SortFormula.NONE)
            .help(
                    "Jobs with a higher value come first. It sees ncpus, mem, ngpus, nodect, walltime, queue_priority, job_priority, eligible_time and the values of fair share.")
            .pbs("job_sort_formula")
            .when(PbsProSettings::sorts);
    public static final Setting<SortKeys> JOB_KEYS = setting(
                    "job-sort-keys", "Job sort keys", Group.PBS, SortKeys.OF_JOBS, SortKeys.NONE)
            .help("They order, in turn, the jobs that the formula does not tell apart.")
            .pbs("job_sort_key")
            .when(PbsProSettings::sorts);
    public static final Setting<SortKeys> NODE_KEYS = setting(
                    "node-sort-keys",
                    "Vnode sort keys",
                    Group.PBS,
                    SortKeys.OF_VNODES,
                    SortKeys.parse("sort_priority HIGH"))
            .help("A chunk takes the first vnode that fits, in this order of their sizes, loads and priorities.")
            .pbs("node_sort_key")
            .when(PbsProSettings::inForce);
    public static final Setting<String> SET_KEYS = setting(
                    "placement-sets",
                    "Placement sets by",
                    Group.PBS,
                    new Domain.Text<>(
                            String.class, PbsProSettings::resourceNames, "resources such as switch,rack, or none"),
                    "none")
            .help(
                    "Vnodes with the same value of a resource, as in the feature switch=s1, are a set. A job waits for a set that could hold it.")
            .pbs("node_group_key")
            .when(PbsProSettings::inForce);
    public static final Setting<Boolean> NO_SPANNING = flag("no-spanning", "Never span sets", Group.PBS, false)
            .help("On, a job that is too large for every placement set never starts.")
            .pbs("do_not_span_psets")
            .when(PbsProSettings::inForce);
    public static final Setting<RunLimits> LIMITS = setting(
                    "run-limits",
                    "Run limits",
                    Group.PBS,
                    new Domain.Text<>(
                            RunLimits.class,
                            RunLimits::parse,
                            "limits such as max_run=[u:PBS_GENERIC=5] short:max_run_res.ncpus=[g:chem=64], or none"),
                    RunLimits.NONE)
            .help(
                    "The server's and the queues' max_run and max_run_res. They hold over a job's whole walltime, and top jobs count.")
            .when(PbsProSettings::inForce);

    public static final List<Setting<?>> ALL = List.of(
            RULES,
            STRICT,
            QUEUE_DEPTHS,
            FUZZY,
            BY_QUEUE,
            EXPRESS,
            FORMULA,
            JOB_KEYS,
            NODE_KEYS,
            SET_KEYS,
            NO_SPANNING,
            LIMITS);

    private PbsProSettings() {}

    public static boolean inForce(Policy policy) {
        return policy.get(RULES) && canAct(policy);
    }

    private static boolean canAct(Policy policy) {
        return !Settings.keepsPromises(policy) && policy.get(Settings.RESERVING) == Reserving.RESOURCES;
    }

    /** How many top jobs a cycle can have, over the server and its queues. */
    public static long mostTopJobs(Policy policy) {
        return policy.get(STRICT)
                ? Math.min(
                        Settings.UNLIMITED,
                        policy.get(Settings.DEPTH) + policy.get(QUEUE_DEPTHS).total())
                : 0;
    }

    public static boolean sorts(Policy policy) {
        return policy.get(Settings.ORDER) == QueueOrder.PBS;
    }

    private static String resourceNames(String text) {
        String names = StringUtils.deleteWhitespace(text);
        if (!names.matches("[\\w,-]*")) {
            throw new BadInputException("'" + text + "' is not a list of resources, such as switch,rack");
        }
        return names.isEmpty() ? "none" : names;
    }
}

package org.slipway.model.schedulers.maui;

import static org.slipway.model.policy.Entries.MOST_JOBS;
import static org.slipway.model.policy.Entries.choice;
import static org.slipway.model.policy.Entries.count;
import static org.slipway.model.policy.Entries.flag;
import static org.slipway.model.policy.Entries.number;
import static org.slipway.model.policy.Entries.percent;
import static org.slipway.model.policy.Entries.seconds;
import static org.slipway.model.policy.Entries.setting;
import static org.slipway.model.time.Times.HOUR;
import static org.slipway.model.time.Times.MINUTE;
import static org.slipway.model.time.Times.YEAR;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.policy.Domain;
import org.slipway.model.policy.Domain.Range;
import org.slipway.model.policy.NodeOrder;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.QueueOrder;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Setting.Group;
import org.slipway.model.policy.Settings;

/** The catalogue's entries that come from Maui. The defaults are those of its source, where its manual differs. */
public final class MauiSettings {
    /** Maui adds this to a priority that an admin sets, which puts the job above all that have none. */
    public static final long SYSTEM_PRIORITY = 1_000_000_000;

    /** A weight and a cap of the priority. A component has no {@code parent}; the others are its parts. */
    public enum Factor {
        CRED(null, "Credentials", 1, "the priorities of the job's credentials"),
        USER(CRED, "User", 0, "the user's priority"),
        GROUP(CRED, "Group", 0, "the group's priority"),
        ACCOUNT(CRED, "Account", 0, "the account's priority"),
        QOS(CRED, "QOS", 0, "the QOS's priority"),
        CLASS(CRED, "Class", 0, "the class's priority"),
        FS(null, "Fair share", 1, "fair share"),
        FSUSER(FS, "User's share", 0, "the user's target less its usage, in per cent"),
        FSGROUP(FS, "Group's share", 0, "the same for the group"),
        FSACCOUNT(FS, "Account's share", 0, "the same for the account"),
        FSQOS(FS, "QOS's share", 0, "the same for the QOS"),
        FSCLASS(FS, "Class's share", 0, "the same for the class"),
        RES(null, "Resources", 1, "what the job asks for"),
        NODE(RES, "Nodes", 0, "its nodes"),
        PROC(RES, "Processors", 0, "its processors"),
        MEM(RES, "Memory", 0, "its megabytes"),
        PS(RES, "Processor-seconds", 0, "its processors times its limit"),
        PE(RES, "Equivalents", 0, "its largest share of the machine's processors or memory, in processors"),
        WALLTIME(RES, "Time limit", 0, "its limit, in seconds"),
        SERV(null, "Service", 1, "how long the job has waited"),
        QUEUETIME(SERV, "Queue time", 1, "the minutes that it has been eligible"),
        XFACTOR(SERV, "Expansion", 0, "its wait plus its limit, over its limit");

        private final @Nullable Factor parent;
        private final String label;
        private final long fallback;
        private final String meaning;

        Factor(@Nullable Factor parent, String label, long fallback, String meaning) {
            this.parent = parent;
            this.label = label;
            this.fallback = fallback;
            this.meaning = meaning;
        }

        public @Nullable Factor parent() {
            return parent;
        }

        String label() {
            return label;
        }

        private String key() {
            return "maui-" + name().toLowerCase(Locale.ROOT);
        }
    }

    /** The order in which the jobs behind the last promise are tried. */
    public enum Fit {
        FIRSTFIT,
        BESTFIT
    }

    private static final Range WEIGHT = count(-1_000_000_000, 1_000_000_000, "0 1 2 5 10 20 50 100 1000 10000");
    private static final Range CAP =
            count(1, 1_000_000_000, "0 10 100 1000 10000 100000").or("none", 0);

    public static final Map<Factor, Setting<Long>> WEIGHTS = byFactor(
            Stream.of(Factor.values()),
            factor -> number(factor.key() + "-weight", factor.label, Group.MAUI_PRIORITY, factor.fallback)
                    .over(WEIGHT)
                    .help("The weight of " + factor.meaning + ".")
                    .maui(factor + "WEIGHT"));

    public static final Map<Factor, Setting<Long>> CAPS = byFactor(
            Stream.of(Factor.values()).filter(factor -> factor.parent == null || factor.parent == Factor.SERV),
            factor -> number(factor.key() + "-cap", factor.label + ", cap", Group.MAUI_PRIORITY, 0)
                    .over(CAP)
                    .help("The most that this counts for, before it is weighted.")
                    .maui(factor + "CAP"));

    public static final Setting<Boolean> SHARES = flag("maui-shares", "Track usage", Group.MAUI_PRIORITY, false)
            .help("Whether processor-seconds are counted for fair share. Any FSPOLICY switches it on.")
            .when(MauiSettings::orders);

    public static final Setting<Long> SHARE_WINDOW = number(
                    "maui-share-window", "Usage window", Group.MAUI_PRIORITY, 12 * HOUR)
            .over(seconds(MINUTE, YEAR, "1h 6h 12h 1d 7d"))
            .help("The length of one window of usage.")
            .maui("FSINTERVAL")
            .when(MauiSettings::tracksUsage);

    public static final Setting<Long> SHARE_WINDOWS = number(
                    "maui-share-windows", "Windows kept", Group.MAUI_PRIORITY, 8)
            .over(count(1, 64, "1 2 4 8 16 32"))
            .help("How many windows count, the present one included.")
            .maui("FSDEPTH")
            .when(MauiSettings::tracksUsage);

    public static final Setting<Long> SHARE_DECAY = number("maui-share-decay", "Decay", Group.MAUI_PRIORITY, 100)
            .over(percent(1, 100, "25 50 70 80 90 100"))
            .help("What a window counts for against the one after it. This is FSDECAY, in per cent.")
            .when(MauiSettings::tracksUsage);

    public static final Setting<Fit> FIT = choice("backfill-order", "Backfill order", Group.MAUI, Fit.FIRSTFIT)
            .help("Within each backfill window, jobs are tried in queue order, or those with the most cores first.")
            .maui("BACKFILLPOLICY")
            .when(policy -> policy.get(Settings.BACKFILL))
            .setByPresets();

    public static final Setting<Long> CANDIDATES = number("backfill-candidates", "Backfill candidates", Group.MAUI, 0)
            .over(count(1, MOST_JOBS, "0 1 2 5 10 20 50 100").or("all", 0))
            .help("How many of the jobs that fit a window, from the top of the queue, are tried in it.")
            .maui("BACKFILLDEPTH")
            .when(policy -> policy.get(Settings.BACKFILL))
            .setByPresets();

    public static final Setting<NodeFormula> FORMULA = setting(
                    "node-formula",
                    "Node formula",
                    Group.MAUI,
                    new Domain.Text<>(
                            NodeFormula.class,
                            NodeFormula::parse,
                            "a weighted sum of CPROCS, CMEM, CDISK, PRIORITY, APROCS, AMEM and JOBCOUNT"),
                    NodeFormula.parse("PRIORITY"))
            .help(
                    "With node-order=formula, the nodes that score highest are taken. The last three terms count only for a start now.")
            .maui("PRIORITYF")
            .when(policy -> policy.get(Settings.NODE_ORDER) == NodeOrder.FORMULA);

    public static final Setting<Long> POLL = number("poll-interval", "Poll every", Group.MAUI, MINUTE)
            .over(seconds(1, YEAR, "10s 30s 1m 2m 5m"))
            .help("The longest time between two passes. Priority goes by the queue time of one poll before.")
            .maui("RMPOLLINTERVAL")
            .when(MauiSettings::orders);

    public static final Setting<Boolean> NEGATIVE = flag("maui-negative", "Allow below 1", Group.MAUI_PRIORITY, false)
            .help("Whether a priority may be less than 1. Otherwise it is raised to 1.")
            .maui("ENABLENEGJOBPRIORITY")
            .when(MauiSettings::orders);

    public static final Setting<Long> DEFER_TIME = number("defer-time", "Defer for", Group.MAUI, HOUR)
            .over(seconds(1, YEAR, "0 1m 5m 15m 1h 6h").or("never", 0))
            .help("How long a job is set aside after the resource manager refuses its start.")
            .maui("DEFERTIME");

    public static final Setting<Long> DEFER_AFTER = number("defer-after", "Refusals to defer", Group.MAUI, 1)
            .over(count(1, 1000, "1 2 3 5 10"))
            .help("How many refused starts make one deferral.")
            .maui("DEFERSTARTCOUNT")
            .when(MauiSettings::defers);

    public static final Setting<Long> DEFERRALS = number("deferrals", "Deferrals to hold", Group.MAUI, 24)
            .over(count(0, 1_000_000, "0 1 5 24 100"))
            .help("A job that is deferred more often than this is held.")
            .maui("DEFERCOUNT")
            .when(MauiSettings::defers);

    public static final List<Setting<?>> ALL = Stream.of(
                    Stream.<Setting<?>>of(FIT, CANDIDATES, FORMULA, POLL, DEFER_TIME, DEFER_AFTER, DEFERRALS),
                    Stream.of(Factor.values())
                            .<Setting<?>>flatMap(factor -> Stream.of(WEIGHTS, CAPS)
                                    .flatMap(settings -> Stream.ofNullable(settings.get(factor)))),
                    Stream.<Setting<?>>of(NEGATIVE, SHARES, SHARE_WINDOW, SHARE_WINDOWS, SHARE_DECAY))
            .flatMap(some -> some)
            .toList();

    private MauiSettings() {}

    private static Map<Factor, Setting<Long>> byFactor(Stream<Factor> factors, Function<Factor, Setting<Long>> make) {
        Map<Factor, Setting<Long>> settings = new EnumMap<>(Factor.class);
        factors.forEach(factor -> settings.put(factor, make.apply(factor).when(MauiSettings::orders)));
        return Collections.unmodifiableMap(settings);
    }

    public static boolean orders(Policy policy) {
        return policy.get(Settings.ORDER) == QueueOrder.MAUI;
    }

    public static boolean tracksUsage(Policy policy) {
        return orders(policy) && policy.get(SHARES);
    }

    /** Whether waiting jobs can change places. With queue time alone, all gain alike once they are past the least priority. */
    static boolean reordersWithTime(Policy policy) {
        return orders(policy)
                && Stream.of(Factor.values())
                        .anyMatch(factor -> (factor.parent != null
                                && factor != Factor.QUEUETIME
                                && policy.get(Objects.requireNonNull(WEIGHTS.get(factor))) != 0));
    }

    private static boolean defers(Policy policy) {
        return policy.get(DEFER_TIME) > 0;
    }
}

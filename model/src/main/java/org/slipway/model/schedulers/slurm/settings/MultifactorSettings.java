package org.slipway.model.schedulers.slurm.settings;

import static org.slipway.model.policy.Entries.WEIGHT;
import static org.slipway.model.policy.Entries.choice;
import static org.slipway.model.policy.Entries.count;
import static org.slipway.model.policy.Entries.flag;
import static org.slipway.model.policy.Entries.number;
import static org.slipway.model.policy.Entries.percent;
import static org.slipway.model.policy.Entries.seconds;
import static org.slipway.model.time.Times.DAY;
import static org.slipway.model.time.Times.MINUTE;
import static org.slipway.model.time.Times.YEAR;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slipway.model.cluster.Tres;
import org.slipway.model.cluster.TresWeights;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Domain;
import org.slipway.model.policy.FairShareAlgorithm;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Setting.Group;
import org.slipway.model.policy.Settings;

/** The weights of Slurm's multifactor priority, its fair share, and what usage is charged. */
public final class MultifactorSettings {
    public static final Setting<Long> AGE_WEIGHT = number("age-weight", "Age weight", Group.ORDER, 0)
            .over(WEIGHT)
            .help("The priority that a job gains by waiting for the full age.")
            .slurm("PriorityWeightAge")
            .when(Settings::usesPriority);

    public static final Setting<Long> SIZE_WEIGHT = number("size-weight", "Size weight", Group.ORDER, 0)
            .over(WEIGHT)
            .help("The priority that a job gains by asking for the whole machine.")
            .slurm("PriorityWeightJobSize")
            .when(Settings::usesPriority);

    public static final Setting<Boolean> FAVOUR_SMALL = flag("favour-small", "Favour small jobs", Group.ORDER, false)
            .help("Gives the size weight to the smallest jobs instead of the largest.")
            .slurm("PriorityFavorSmall")
            .when(policy -> Settings.usesPriority(policy) && policy.get(SIZE_WEIGHT) > 0);

    public static final Setting<Long> MAX_AGE = number("full-age", "Full age", Group.ORDER, 7 * DAY)
            .over(seconds(MINUTE, 10 * YEAR, "1h 3h 6h 12h 1d 2d 3d 7d 14d 30d"))
            .help("The wait after which a job gains no more priority from age.")
            .slurm("PriorityMaxAge", MINUTE)
            .when(policy -> Settings.usesPriority(policy) && policy.get(AGE_WEIGHT) > 0);

    public static final Setting<Long> PARTITION_WEIGHT = number("partition-weight", "Partition weight", Group.ORDER, 0)
            .over(WEIGHT)
            .help("The priority that a job gains in the partition with the highest priority factor.")
            .slurm("PriorityWeightPartition")
            .when(Settings::usesPriority);

    public static final Setting<Long> SHARE_WEIGHT = weight(
                    "fair-share-weight",
                    "Fair-share weight",
                    "The priority that the user who has had least of their share gains. Without a site's shares, all get equal ones.")
            .slurm("PriorityWeightFairShare");
    public static final Setting<FairShareAlgorithm> SHARE_ALGORITHM = choice(
                    "fair-share", "Fair share by", Group.PRIORITY, FairShareAlgorithm.FAIR_TREE)
            .help("How shares and usage become a factor.")
            .when(MultifactorSettings::usesShares);
    public static final Setting<Long> HALF_LIFE = number("half-life", "Usage half-life", Group.PRIORITY, 7 * DAY)
            .over(seconds(1, 10 * YEAR, "0 1h 12h 1d 3d 7d 14d 30d").or("none", 0))
            .help("How fast past usage is forgotten.")
            .slurm("PriorityDecayHalfLife", MINUTE)
            .when(MultifactorSettings::usesShares);
    public static final Setting<Long> PERIOD = number("recalculation", "Recalculated every", Group.PRIORITY, 5 * MINUTE)
            .over(seconds(MINUTE, DAY, "1m 5m 15m 1h"))
            .help("How often usage gives new fair-share factors.")
            .slurm("PriorityCalcPeriod", MINUTE)
            .when(MultifactorSettings::usesShares);
    public static final Setting<Long> DAMPENING = number("dampening", "Dampening", Group.PRIORITY, 1)
            .over(count(1, 65_535, "1 2 3 5 10 20"))
            .help("Softens the classic algorithm's penalty for using more than one's share.")
            .slurm("FairShareDampeningFactor")
            .when(policy -> usesShares(policy) && classic(policy));
    public static final Setting<Long> QOS_WEIGHT = weight(
                    "qos-weight", "QOS weight", "The priority that a job gains in the QOS with the highest priority.")
            .slurm("PriorityWeightQOS");
    public static final Setting<Long> ASSOCIATION_WEIGHT = weight(
                    "association-weight",
                    "Association weight",
                    "The priority that a job gains in the association with the highest priority.")
            .slurm("PriorityWeightAssoc");
    public static final Setting<Long> CORE_WEIGHT = weight(
            "core-weight",
            "Core weight",
            "The priority that a job gains by asking for all its partition's cores; CPU in PriorityWeightTRES.");
    public static final Setting<Long> MEMORY_WEIGHT =
            weight("memory-weight", "Memory weight", "The same for memory; Mem in PriorityWeightTRES.");
    public static final Setting<Long> GPU_WEIGHT =
            weight("gpu-weight", "GPU weight", "The same for GPUs; GRES/gpu in PriorityWeightTRES.");
    public static final Setting<Long> CORE_BILLING = billing(
            "bill-core",
            "Charge for a core",
            100,
            "What a core adds to its owner's fair-share usage; CPU in TRESBillingWeights, where 100% is 1.0.");

    public static final Setting<Long> MEMORY_BILLING =
            billing("bill-memory", "Charge for a GB", 0, "The same for a gigabyte of memory.");

    public static final Setting<Long> GPU_BILLING = billing("bill-gpu", "Charge for a GPU", 0, "The same for a GPU.");

    public static final Setting<TresWeights> OTHER_WEIGHTS = new Setting<>(
            "other-weights",
            "Other weights",
            Group.PRIORITY,
            new Domain.Text<>(
                    TresWeights.class,
                    MultifactorSettings::otherWeights,
                    "resources with weights, such as node=300,gres/gpu:a100=2000, or none"),
            TresWeights.NONE,
            "The same for any other resource of PriorityWeightTRES, and for a negative weight.",
            List.of(),
            Settings::usesPriority,
            false);

    public static final Setting<PriorityFlags> FLAGS = new Setting<>(
                    "priority-flags",
                    "Priority flags",
                    Group.PRIORITY,
                    new Domain.Text<>(
                            PriorityFlags.class, PriorityFlags::parse, "a list of Slurm's PriorityFlags, or none"),
                    PriorityFlags.NONE,
                    "Variants of the factors and of billing, such as MAX_TRES and ACCRUE_ALWAYS.",
                    List.of(),
                    Settings::usesPriority,
                    false)
            .slurm("PriorityFlags");

    public static final Setting<UsageReset> RESET = choice(
                    "usage-reset", "Usage is reset", Group.PRIORITY, UsageReset.NONE)
            .help("How often all usage, and all that is spent of budgets, is forgotten.")
            .slurm("PriorityUsageResetPeriod")
            .when(MultifactorSettings::usesUsage);

    public static final Setting<Boolean> SAFE = flag("safe-budgets", "Safe budgets", Group.PRIORITY, false)
            .help("Starts a job only if its budgets last to its limit; safe in AccountingStorageEnforce.")
            .when(policy -> policy.get(Settings.ENFORCE_LIMITS));

    /** The parts of {@code PriorityWeightTRES} that have a setting each, in the order in which they are added up. */
    public static final List<Map.Entry<Tres, Setting<Long>>> RESOURCE_WEIGHTS = List.of(
            Map.entry(Tres.CORES, CORE_WEIGHT),
            Map.entry(Tres.MEMORY, MEMORY_WEIGHT),
            Map.entry(Tres.GPUS, GPU_WEIGHT));

    /** The same of {@code TRESBillingWeights}. */
    public static final List<Map.Entry<Tres, Setting<Long>>> BILLING = List.of(
            Map.entry(Tres.CORES, CORE_BILLING),
            Map.entry(Tres.MEMORY, MEMORY_BILLING),
            Map.entry(Tres.GPUS, GPU_BILLING));

    /** Those that the catalogue does not list one by one. */
    public static final List<Setting<?>> FURTHER = List.of(OTHER_WEIGHTS, FLAGS, RESET, SAFE);

    private MultifactorSettings() {}

    /** All of {@code PriorityWeightTRES}. */
    public static TresWeights resourceWeights(Policy policy) {
        Map<Tres, Double> all = new LinkedHashMap<>();
        RESOURCE_WEIGHTS.forEach(one -> all.put(one.getKey(), (double) policy.get(one.getValue())));
        policy.get(OTHER_WEIGHTS).weights().forEach((tres, weight) -> all.merge(tres, weight, Double::sum));
        return new TresWeights(all).trimmed();
    }

    private static TresWeights otherWeights(String text) {
        TresWeights read = TresWeights.parse(text);
        for (Tres tres : read.weights().keySet()) {
            if (!tres.counted()) {
                throw new BadInputException("a weight for " + tres + " is not modelled");
            }
        }
        return read;
    }

    public static boolean classic(Policy policy) {
        return policy.get(SHARE_ALGORITHM) == FairShareAlgorithm.CLASSIC
                || policy.get(FLAGS).has(PriorityFlags.Flag.NO_FAIR_TREE)
                || policy.get(FLAGS).has(PriorityFlags.Flag.DEPTH_OBLIVIOUS);
    }

    /** Budgets are spent and forgotten as fair-share usage is. */
    private static boolean usesUsage(Policy policy) {
        return usesShares(policy) || policy.get(Settings.ENFORCE_LIMITS);
    }

    static boolean usesShares(Policy policy) {
        return Settings.usesPriority(policy) && policy.get(SHARE_WEIGHT) > 0;
    }

    private static Setting<Long> billing(String key, String label, long fallback, String help) {
        return number(key, label, Group.PRIORITY, fallback)
                .over(percent(0, 100_000_000, "0 10 25 50 100 200 400 800 1600 3200"))
                .help(help)
                .when(MultifactorSettings::usesShares);
    }

    private static Setting<Long> weight(String key, String label, String help) {
        return number(key, label, Group.PRIORITY, 0).over(WEIGHT).help(help).when(Settings::usesPriority);
    }
}

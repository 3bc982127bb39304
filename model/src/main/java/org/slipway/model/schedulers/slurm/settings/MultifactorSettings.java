package org.slipway.model.schedulers.slurm.settings;

import static org.slipway.model.policy.Entries.WEIGHT;
import static org.slipway.model.policy.Entries.range;
import static org.slipway.model.policy.Entries.setting;
import static org.slipway.model.time.Times.DAY;
import static org.slipway.model.time.Times.HOUR;
import static org.slipway.model.time.Times.MINUTE;
import static org.slipway.model.time.Times.YEAR;

import java.util.List;
import java.util.Map;
import org.slipway.model.policy.Domain;
import org.slipway.model.policy.Domain.Unit;
import org.slipway.model.policy.FairShareAlgorithm;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Setting.Group;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.Resource;

/** The weights of Slurm's multifactor priority, its fair share, and what usage is charged. */
public final class MultifactorSettings {
    public static final Setting<Long> AGE_WEIGHT = setting(
                    "age-weight",
                    "Age weight",
                    Group.ORDER,
                    WEIGHT,
                    0L,
                    "The priority that a job gains by waiting for the full age.")
            .slurm("PriorityWeightAge")
            .when(Settings::usesPriority);

    public static final Setting<Long> SIZE_WEIGHT = setting(
                    "size-weight",
                    "Size weight",
                    Group.ORDER,
                    WEIGHT,
                    0L,
                    "The priority that a job gains by asking for the whole machine.")
            .slurm("PriorityWeightJobSize")
            .when(Settings::usesPriority);

    public static final Setting<Boolean> FAVOUR_SMALL = setting(
                    "favour-small",
                    "Favour small jobs",
                    Group.ORDER,
                    new Domain.Flag(),
                    false,
                    "Gives the size weight to the smallest jobs instead of the largest.")
            .slurm("PriorityFavorSmall")
            .when(policy -> Settings.usesPriority(policy) && policy.get(SIZE_WEIGHT) > 0);

    public static final Setting<Long> MAX_AGE = setting(
                    "full-age",
                    "Full age",
                    Group.ORDER,
                    range(
                            Unit.SECONDS,
                            MINUTE,
                            10 * YEAR,
                            Map.of(),
                            HOUR,
                            3 * HOUR,
                            6 * HOUR,
                            12 * HOUR,
                            DAY,
                            2 * DAY,
                            3 * DAY,
                            7 * DAY,
                            14 * DAY,
                            30 * DAY),
                    7 * DAY,
                    "The wait after which a job gains no more priority from age.")
            .slurm("PriorityMaxAge", MINUTE)
            .when(policy -> Settings.usesPriority(policy) && policy.get(AGE_WEIGHT) > 0);

    public static final Setting<Long> PARTITION_WEIGHT = setting(
                    "partition-weight",
                    "Partition weight",
                    Group.ORDER,
                    WEIGHT,
                    0L,
                    "The priority that a job gains in the partition with the highest priority factor.")
            .slurm("PriorityWeightPartition")
            .when(Settings::usesPriority);

    public static final Setting<Long> SHARE_WEIGHT = weight(
                    "fair-share-weight",
                    "Fair-share weight",
                    "The priority that the user who has had least of their share gains. Without a site's shares, all get equal ones.")
            .slurm("PriorityWeightFairShare");
    public static final Setting<FairShareAlgorithm> SHARE_ALGORITHM = setting(
                    "fair-share",
                    "Fair share by",
                    Group.PRIORITY,
                    new Domain.Choice<>(FairShareAlgorithm.class),
                    FairShareAlgorithm.FAIR_TREE,
                    "How shares and usage become a factor.")
            .when(MultifactorSettings::usesShares);
    public static final Setting<Long> HALF_LIFE = setting(
                    "half-life",
                    "Usage half-life",
                    Group.PRIORITY,
                    range(
                            Unit.SECONDS,
                            1,
                            10 * YEAR,
                            Map.of("none", 0L),
                            0,
                            HOUR,
                            12 * HOUR,
                            DAY,
                            3 * DAY,
                            7 * DAY,
                            14 * DAY,
                            30 * DAY),
                    7 * DAY,
                    "How fast past usage is forgotten.")
            .slurm("PriorityDecayHalfLife", MINUTE)
            .when(MultifactorSettings::usesShares);
    public static final Setting<Long> PERIOD = setting(
                    "recalculation",
                    "Recalculated every",
                    Group.PRIORITY,
                    range(Unit.SECONDS, MINUTE, DAY, Map.of(), MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR),
                    5 * MINUTE,
                    "How often usage gives new fair-share factors.")
            .slurm("PriorityCalcPeriod", MINUTE)
            .when(MultifactorSettings::usesShares);
    public static final Setting<Long> DAMPENING = setting(
                    "dampening",
                    "Dampening",
                    Group.PRIORITY,
                    range(Unit.COUNT, 1, 65_535, Map.of(), 1, 2, 3, 5, 10, 20),
                    1L,
                    "Softens the classic algorithm's penalty for using more than one's share.")
            .slurm("FairShareDampeningFactor")
            .when(policy -> usesShares(policy) && policy.get(SHARE_ALGORITHM) == FairShareAlgorithm.CLASSIC);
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

    /** {@code PriorityWeightTRES}, in the order in which it is added up. */
    public static final List<Map.Entry<Resource, Setting<Long>>> RESOURCE_WEIGHTS = List.of(
            Map.entry(Resource.CORES, CORE_WEIGHT),
            Map.entry(Resource.MEMORY, MEMORY_WEIGHT),
            Map.entry(Resource.GPUS, GPU_WEIGHT));

    /** {@code TRESBillingWeights}. */
    public static final Map<Resource, Setting<Long>> BILLING =
            Map.of(Resource.CORES, CORE_BILLING, Resource.MEMORY, MEMORY_BILLING, Resource.GPUS, GPU_BILLING);

    private MultifactorSettings() {}

    static boolean usesShares(Policy policy) {
        return Settings.usesPriority(policy) && policy.get(SHARE_WEIGHT) > 0;
    }

    private static Setting<Long> billing(String key, String label, long fallback, String help) {
        return setting(
                        key,
                        label,
                        Group.PRIORITY,
                        range(Unit.PERCENT, 0, 100_000_000, Map.of(), 0, 10, 25, 50, 100, 200, 400, 800, 1600, 3200),
                        fallback,
                        help)
                .when(MultifactorSettings::usesShares);
    }

    private static Setting<Long> weight(String key, String label, String help) {
        return setting(key, label, Group.PRIORITY, WEIGHT, 0L, help).when(Settings::usesPriority);
    }
}

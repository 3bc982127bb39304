package org.slipway.model.policy;

import static org.slipway.model.policy.Entries.WEIGHT;
import static org.slipway.model.policy.Entries.range;
import static org.slipway.model.policy.Entries.setting;
import static org.slipway.model.time.Times.DAY;
import static org.slipway.model.time.Times.HOUR;
import static org.slipway.model.time.Times.MINUTE;
import static org.slipway.model.time.Times.YEAR;

import java.util.List;
import java.util.Map;
import org.slipway.model.policy.Domain.Unit;
import org.slipway.model.policy.Setting.Group;

/** The catalogue's entries on who is asking: fair share, the other weights, limits and preemption. */
public final class ShareSettings {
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
            .when(ShareSettings::usesShares);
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
            .when(ShareSettings::usesShares);
    public static final Setting<Long> PERIOD = setting(
                    "recalculation",
                    "Recalculated every",
                    Group.PRIORITY,
                    range(Unit.SECONDS, MINUTE, DAY, Map.of(), MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR),
                    5 * MINUTE,
                    "How often usage gives new fair-share factors.")
            .slurm("PriorityCalcPeriod", MINUTE)
            .when(ShareSettings::usesShares);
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
            .when(policy -> !Settings.keepsPromises(policy));
    public static final Setting<Preemption.By> PREEMPT_BY = setting(
                    "preempt-by",
                    "Preempt by",
                    Group.PRIORITY,
                    new Domain.Choice<>(Preemption.By.class),
                    Preemption.By.PARTITION,
                    "What gives that right: a higher partition tier, or a QOS that lists the other job's.")
            .when(ShareSettings::preempts);

    static final List<Setting<?>> ALL = List.of(
            SHARE_WEIGHT,
            SHARE_ALGORITHM,
            HALF_LIFE,
            PERIOD,
            DAMPENING,
            QOS_WEIGHT,
            ASSOCIATION_WEIGHT,
            CORE_WEIGHT,
            MEMORY_WEIGHT,
            GPU_WEIGHT,
            ENFORCE_LIMITS,
            PREEMPTION,
            PREEMPT_BY);

    private ShareSettings() {}

    public static boolean preempts(Policy policy) {
        return policy.get(PREEMPTION) != Preemption.OFF && !Settings.keepsPromises(policy);
    }

    static boolean usesShares(Policy policy) {
        return Settings.usesPriority(policy) && policy.get(SHARE_WEIGHT) > 0;
    }

    private static Setting<Long> weight(String key, String label, String help) {
        return setting(key, label, Group.PRIORITY, WEIGHT, 0L, help).when(Settings::usesPriority);
    }
}

package org.slipway.model.policy;

import static org.slipway.model.policy.Entries.range;
import static org.slipway.model.policy.Entries.setting;

import java.util.List;
import java.util.Map;
import org.slipway.model.policy.Domain.Unit;
import org.slipway.model.policy.Setting.Group;

/** The catalogue's entries on what jobs ask for, and what they are charged. */
public final class WorkloadSettings {
    public static final Setting<Long> SCALE = setting(
            "load-scale",
            "Scale the load",
            Group.WORKLOAD,
            range(Unit.PERCENT, 10, 400, Map.of(), 50, 60, 70, 80, 90, 100, 110, 120, 130, 150, 200),
            100L,
            "Copies or leaves out an even share of the jobs that have not started, and scales the continuing load.");
    public static final Setting<Long> SLACK = setting(
                    "limit-slack",
                    "Slack in limits",
                    Group.WORKLOAD,
                    range(Unit.PERCENT, 0, 1000, Map.of(), 0, 10, 25, 50, 75, 100, 150, 200, 400),
                    100L,
                    "Scales the gap between a waiting job's run time, where that is known, and its limit. At 0% the limits are exact.")
            .when(policy -> policy.get(Settings.USAGE) == 0);
    public static final Setting<Long> DEFAULT_MEMORY = setting(
                    "default-memory",
                    "Default MB per core",
                    Group.NODES,
                    range(Unit.COUNT, 1, 1 << 24, Map.of("none", 0L), 0, 500, 1000, 2000, 4000, 8000, 16_000),
                    0L,
                    "The memory of jobs that ask for none. Waiting jobs that have exactly the site's default are taken to be such.")
            .slurm("DefMemPerCPU");
    public static final Setting<Long> CORE_BILLING = billing(
            "bill-core",
            "Charge for a core",
            100,
            "What a core adds to its owner's fair-share usage; CPU in TRESBillingWeights, where 100% is 1.0.");
    public static final Setting<Long> MEMORY_BILLING =
            billing("bill-memory", "Charge for a GB", 0, "The same for a gigabyte of memory.");
    public static final Setting<Long> GPU_BILLING = billing("bill-gpu", "Charge for a GPU", 0, "The same for a GPU.");

    static final List<Setting<?>> ALL =
            List.of(SCALE, SLACK, DEFAULT_MEMORY, CORE_BILLING, MEMORY_BILLING, GPU_BILLING);

    private WorkloadSettings() {}

    public static long billed(Policy policy, long cores, long memoryMb, long gpus) {
        return (cores * policy.get(CORE_BILLING)
                        + memoryMb * policy.get(MEMORY_BILLING) / 1024
                        + gpus * policy.get(GPU_BILLING))
                / 100;
    }

    private static Setting<Long> billing(String key, String label, long fallback, String help) {
        return setting(
                        key,
                        label,
                        Group.PRIORITY,
                        range(Unit.PERCENT, 0, 100_000_000, Map.of(), 0, 10, 25, 50, 100, 200, 400, 800, 1600, 3200),
                        fallback,
                        help)
                .when(ShareSettings::usesShares);
    }
}

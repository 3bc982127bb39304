package org.slipway.model.explain;

import org.slipway.model.policy.Policy;
import org.slipway.model.schedulers.pbspro.PbsProSettings;

/** The words that differ between Slurm's admins and those of PBS. */
public enum Vocabulary {
    SLURM("partition", "tier", "Reason code"),
    PBS("queue", "Priority", "Comment");

    private final String partition;
    private final String tier;
    private final String code;

    Vocabulary(String partition, String tier, String code) {
        this.partition = partition;
        this.tier = tier;
        this.code = code;
    }

    public static Vocabulary of(Policy policy) {
        return PbsProSettings.inForce(policy) ? PBS : SLURM;
    }

    public String partition() {
        return partition;
    }

    public String tier() {
        return tier;
    }

    /** What the scheduler's own few words on a waiting job are called. */
    public String code() {
        return code;
    }
}

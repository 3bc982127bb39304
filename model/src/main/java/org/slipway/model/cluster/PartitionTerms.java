package org.slipway.model.cluster;

/** Whom a partition admits, what it gives them unasked, and what it charges. */
public record PartitionTerms(Admission admission, JobDefaults defaults, TresWeights billing, JobRules rules) {
    public static final PartitionTerms PLAIN =
            new PartitionTerms(Admission.OPEN, JobDefaults.NONE, TresWeights.NONE, JobRules.USUAL);
}

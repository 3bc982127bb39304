package org.slipway.model.cluster;

/** Whom a partition admits, what it gives them unasked, and what it charges. */
public record Terms(Admission admission, JobDefaults defaults, TresWeights billing) {
    public static final Terms PLAIN = new Terms(Admission.OPEN, JobDefaults.NONE, TresWeights.NONE);
}

package org.slipway.model.policy;

import java.util.DoubleSummaryStatistics;

/** Where the parts of a heterogeneous job stand in the queue. */
public enum PartOrder {
    /** Each by its own priority. */
    OWN,
    /** Together, by the lowest of their priorities. */
    MIN,
    AVG,
    MAX;

    /** What stands for all the parts. */
    public double of(DoubleSummaryStatistics parts) {
        return this == MIN ? parts.getMin() : this == MAX ? parts.getMax() : Math.floor(parts.getAverage());
    }
}

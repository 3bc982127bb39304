package org.slipway.model.sched;

import org.slipway.model.cluster.Partition;
import org.slipway.model.workload.Job;

/** Who may preempt whom, who goes first, and what becomes of them. */
public interface PreemptionRule {
    PreemptionRule NONE = new PreemptionRule() {};

    default boolean mayPreemptAny(Job job, Partition partition) {
        return false;
    }

    default boolean mayPreempt(Job job, Partition partition, Job other, Partition others) {
        return false;
    }

    /** The lowest is preempted first. */
    default long rank(Job job, Partition partition) {
        return 0;
    }

    /** Whether a victim queues again, or is cancelled. */
    default boolean requeues(Job victim) {
        return true;
    }
}

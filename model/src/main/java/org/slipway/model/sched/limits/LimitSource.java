package org.slipway.model.sched.limits;

import java.util.List;
import org.slipway.model.cluster.Partition;
import org.slipway.model.policy.Limit;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.workload.Owner;

/** Says which limits concern an owner's jobs in a partition, in the order in which they are tested. */
public interface LimitSource {
    /**
     * A limit, on the jobs that count together.
     *
     * @param soft one that holds instead while the tracker is told so; the same where there is none
     * @param pool equal for jobs that count together
     * @param holder whose limit it is, in words
     * @param binds false if another limit overrides it for these jobs, which still count in its pool
     */
    record Rule(Limit limit, Limit soft, Object pool, Reason reason, String holder, boolean binds) {}

    List<Rule> rules(Owner owner, Partition partition);
}

package org.slipway.model.sched.limits;

import org.slipway.model.policy.Limit;
import org.slipway.model.sched.queue.Reason;

/**
 * A limit that holds a job back.
 *
 * @param holder whose limit it is, such as "QOS high" or "account physics"
 * @param used by the running jobs
 * @param needed by this job
 */
public record LimitViolation(Reason reason, Limit limit, String holder, long used, long needed) {
    /** Whether the job would break it on an empty machine too. */
    public boolean forGood() {
        return needed > limit.most();
    }
}

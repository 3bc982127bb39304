package org.slipway.model.sched.limits;

import org.slipway.model.policy.Limit;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.time.Times;

/**
 * A limit that holds a job back.
 *
 * @param holder whose limit it is, such as "QOS high" or "account physics"
 * @param used by the running jobs and, of a budget, by those before them
 * @param needed by this job
 * @param eases the soonest that time alone could lift it, or {@link Times#FOREVER}
 */
public record LimitViolation(Reason reason, Limit limit, String holder, long used, long needed, long eases) {
    public LimitViolation(Reason reason, Limit limit, String holder, long used, long needed) {
        this(reason, limit, holder, used, needed, Times.FOREVER);
    }

    /** Whether the job would break it on an empty machine too. */
    public boolean forGood() {
        return needed > limit.most() || limit.measure().form() == Limit.Form.LEAST;
    }
}

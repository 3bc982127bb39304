package org.slipway.model.sim;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Partition;
import org.slipway.model.sched.availability.Attempt;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.time.Times;

/**
 * What a pass did at one job's turn.
 *
 * @param slot its start or promise, if it got one
 * @param estimate a start that was found and not promised, or {@link Times#NONE}
 * @param attempts the starts that were tried and given up, where they were recorded
 * @param victims the tasks that were preempted for it
 */
public record Decision(
        int job,
        Partition partition,
        Reason reason,
        Plan.@Nullable Slot slot,
        long estimate,
        List<Attempt> attempts,
        boolean moreAttempts,
        List<Integer> victims) {}

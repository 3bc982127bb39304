package org.slipway.model.sched.limits;

import java.util.List;
import java.util.Map;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.Tres;
import org.slipway.model.policy.Limit;
import org.slipway.model.resource.Resource;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;

/** Says which limits concern an owner's jobs in a partition, in the order in which they are tested, and how jobs count. */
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

    /** What one pool has of one measure. */
    record Tally(Object pool, Limit.Measure measure) {}

    List<Rule> rules(Owner owner, Partition partition);

    /** How much a running task counts for. */
    default long held(Tres tres, Job job, Partition partition, Booking booking) {
        Resource kind = tres.kind();
        return kind != null ? booking.total(kind) : booking.allocation().nodes().size();
    }

    /** How much a job is taken to need when a booking is tested, which can be less than it will hold. */
    default long needed(Tres tres, Job job, Partition partition, Booking booking, long now) {
        return held(tres, job, partition, booking);
    }

    /** Whether a limit on cores in use is also held against what a job asks for, before any nodes are sought. */
    default boolean testsRequest() {
        return false;
    }

    /** What the time that a job runs is multiplied by, in what it uses. */
    default double usageFactor(Job job) {
        return 1;
    }

    /** What its time limit is multiplied by, when that is tested. */
    default double timeFactor(Job job) {
        return 1;
    }

    /** Whether a job starts only if it can run to its limit within a budget, and not as long as any is left. */
    default boolean safe() {
        return true;
    }

    /** The budgets, as of the snapshot. */
    default Map<Tally, Budget> budgets() {
        return Map.of();
    }

    /** The first time from another on at which what jobs have used is brought up to date; or never. */
    default long nextReckoning(long time) {
        return Times.FOREVER;
    }
}

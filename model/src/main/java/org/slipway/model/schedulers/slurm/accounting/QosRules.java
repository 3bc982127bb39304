package org.slipway.model.schedulers.slurm.accounting;

import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Partition;
import org.slipway.model.policy.Limit;
import org.slipway.model.policy.QosOptions.Flag;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.Gate;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.SchedulerState;
import org.slipway.model.sched.Setup;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Request;

/** What the flags and limits of a job's QOS change in how it is searched for. */
public final class QosRules {
    private final Snapshot site;
    private final AccountingLimits limits;
    private final boolean limitsNodes;
    private final boolean anyThreshold;
    private final long largestNode;

    public QosRules(Snapshot site) {
        this(site, new AccountingLimits(site, new Billing(site.policy(), site)));
    }

    QosRules(Snapshot site, AccountingLimits limits) {
        this.site = site;
        this.limits = limits;
        limitsNodes = site.cluster().torus() == null && AccountingLimits.any(site, form -> form == Limit.Form.AMOUNT);
        anyThreshold = AccountingLimits.any(site, form -> form == Limit.Form.PRIORITY);
        largestNode = limitsNodes
                ? site.cluster().nodes().stream()
                        .mapToLong(node -> node.size().cores())
                        .max()
                        .orElse(1)
                : 1;
    }

    private boolean has(Job job, Flag flag) {
        return limits.qos(job.owner().qos()).has(flag);
    }

    /** The partition as it binds a job. No more nodes are looked for than a limit allows. */
    Partition binding(Job job, Partition partition) {
        long longest = has(job, Flag.PARTITION_TIME_LIMIT) ? Times.FOREVER : partition.maxTime();
        Request request = job.request();
        // A job that gives no count of nodes stays under the partition's, whatever its QOS.
        boolean counted = request.grows() || request.minNodes() == request.maxNodes();
        int most = counted && has(job, Flag.PARTITION_MAX_NODES) ? Integer.MAX_VALUE : partition.maxNodes();
        if (limitsNodes && !job.partitions().isEmpty()) {
            long allowed =
                    limits.binding(job, partition, Limit.Measure.NODES).min().orElse(Integer.MAX_VALUE);
            // One that cannot do with so few is left to be told of the limit.
            boolean enough = allowed >= request.minNodes()
                    && allowed * Math.min(largestNode, request.need().maxCores()) >= request.cores();
            most = enough && allowed < request.maxNodes() ? (int) Math.min(most, allowed) : most;
        }
        return longest == partition.maxTime() && most == partition.maxNodes()
                ? partition
                : partition.limitedTo(longest, most);
    }

    /**
     * For how long backfill's table must have a job's nodes free, and keeps them. That is never beyond the partition's own
     * longest time, and only a minute for a job that others are expected to preempt.
     */
    public long backfillLimit(Job job, Partition partition, long limit) {
        if (has(job, Flag.NO_RESERVE) && Settings.preempts(site.policy())) {
            return Math.min(limit, Times.MINUTE);
        }
        return has(job, Flag.PARTITION_TIME_LIMIT)
                ? Math.min(
                        limit, site.cluster().partitionNamed(partition.name()).maxTime())
                : limit;
    }

    /** {@code MinPrioThreshold}, which takes the place of {@code bf_min_prio_reserve}; or 0. */
    public long leastPriority(Job job, Partition partition) {
        return anyThreshold
                ? limits.binding(job, partition, Limit.Measure.of(Limit.Form.PRIORITY))
                        .findFirst()
                        .orElse(0)
                : 0;
    }

    /** {@code NoReserve}: a later start is worked out and shown, and no nodes are kept for it. */
    final class NoReserve implements Gate {
        @Override
        public boolean concerns(Job job, SearchRequest request, Setup setup) {
            return has(job, Flag.NO_RESERVE);
        }

        @Override
        public @Nullable Reason afterSearch(QueueEntry entry, SchedulerState state, Booking found) {
            return found.start() > state.now() ? Reason.NO_RESERVE : null;
        }
    }

    /** {@code EnforceUsageThreshold}: a job waits while its association's fair share is too low. */
    final class UsageThreshold implements Gate {
        @Override
        public boolean concerns(Job job, SearchRequest request, Setup setup) {
            return has(job, Flag.ENFORCE_USAGE_THRESHOLD);
        }

        @Override
        public @Nullable Reason beforeSearch(QueueEntry entry, SchedulerState state) {
            double least = limits.qos(entry.record.owner().qos()).options().usageThreshold();
            return state.usage() instanceof FairShare shares
                            && shares.againstThreshold(entry.record.owner(), entry.partition.name()) < least
                    ? Reason.QOS_LIMIT
                    : null;
        }
    }
}

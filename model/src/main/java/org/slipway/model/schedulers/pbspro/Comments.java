package org.slipway.model.schedulers.pbspro;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Partition;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.limits.LimitViolation;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Chunks;
import org.slipway.model.workload.Job;

/** Why a job waits, as PBS's comment begins. That names the first test to fail: the free totals, the limits, and then the vnodes. */
public record Comments(Snapshot site, Job job, Partition queue) {
    private static final String NO_FREE_VNODES = "Not enough free nodes available";
    private static final String INSUFFICIENT = "Insufficient amount of resource: ";

    /**
     * The comment for what a pass did with the job.
     *
     * @param running what the running jobs hold
     * @param roomNow whether there would be room for it now, but for what is booked
     */
    public String of(Reason reason, @Nullable LimitViolation violation, List<Allocation> running, boolean roomNow) {
        if (reason != Reason.BEHIND && (reason.wantsNodes() || violation != null || reason == Reason.NODES_DOWN)) {
            return shortInAll(running)
                    .or(() -> Optional.ofNullable(violation).flatMap(this::ofLimit))
                    .orElse(
                            roomNow
                                    ? "Job would conflict with reservation or top job"
                                    : "No available resources on nodes");
        }
        return switch (reason) {
            case STARTS, BACKFILLS -> "Job run";
            case BEHIND -> "Job would break strict sorted order";
            case LICENCES -> "Insufficient amount of server resource";
            case HELD -> "Job held";
            case DEPENDENCY -> "Job held for a dependency";
            case BEGIN_TIME -> "Job waiting for its execution time";
            case THROTTLE -> "Number of concurrent running subjobs limit reached";
            case RESERVATION, PARTITION_DOWN -> "Queue not started";
            case NEVER_FITS -> "Can Never Run";
            default -> reason.label();
        };
    }

    /** A vnode with no core left counts for nothing. */
    private Optional<String> shortInAll(List<Allocation> running) {
        Cluster cluster = site.cluster();
        Map<Integer, Resources> free = new HashMap<>();
        queue.nodes()
                .intersection(cluster.up())
                .forEach(node -> free.put(node, cluster.node(node).size()));
        running.forEach(held ->
                held.nodes().forEach(node -> free.computeIfPresent(node, (same, left) -> left.minus(held.on(node)))));
        free.values().removeIf(left -> left.cores() <= 0);
        Chunks chunks = job.request().chunks();
        if (free.isEmpty() || (chunks.spread() == Chunks.Spread.SCATTER && chunks.count() > free.size())) {
            return Optional.of(NO_FREE_VNODES);
        }
        return cluster.resources().kinds().stream()
                .filter(kind -> job.request().total(kind)
                        > free.values().stream()
                                .mapToLong(left -> left.get(kind))
                                .sum())
                .map(ResourceNames::of)
                .sorted()
                .findFirst()
                .map(INSUFFICIENT::concat);
    }

    private Optional<String> ofLimit(LimitViolation violation) {
        return site.policy()
                .get(PbsProSettings.LIMITS)
                .broken(violation, job.owner(), queue)
                .map(Comments::ofLimit);
    }

    private static String ofLimit(RunLimits.Entry limit) {
        String where = limit.queue().isEmpty() ? "Server" : "Queue " + limit.queue();
        String holder = limit.holder().name().toLowerCase(Locale.ROOT);
        String resource = StringUtils.substringAfter(limit.attribute(), '.');
        boolean overall = limit.holder() == RunLimits.Holder.OVERALL;
        if (!resource.isEmpty()) {
            return limit.generic()
                    ? where + " per-" + holder + " limit reached on resource " + resource
                    : "would exceed " + (overall ? "overall" : holder + " " + limit.name() + "'s")
                            + " limit on resource " + resource
                            + (limit.queue().isEmpty() ? " in complex" : " in queue " + limit.queue());
        }
        if (limit.generic()) {
            return StringUtils.capitalize(holder) + " has reached " + StringUtils.uncapitalize(where)
                    + (limit.holder() == RunLimits.Holder.USER ? " running job limit" : " running limit");
        }
        return where
                + (overall ? " job limit has been reached" : " job limit reached for " + holder + " " + limit.name());
    }
}

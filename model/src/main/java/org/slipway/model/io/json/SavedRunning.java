package org.slipway.model.io.json;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Torus;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.io.text.RunningBlocks;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.PlacementSettings;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Request;
import org.slipway.model.workload.Tenure;

/** Where and since when a job runs: {@code on} some nodes, as its request spreads over them, or in exact shares. */
record SavedRunning(
        @Nullable String since,
        @Nullable String until,
        @Nullable String on,
        @Nullable List<SavedShare> shares,
        @Nullable Boolean backfilled,
        @Nullable String connection,
        @Nullable String computeNodes,
        @Nullable String exemptUntil,
        @Nullable Boolean preempted,
        @Nullable String suspendedFor) {

    static SavedRunning of(Job job, Job.Running running, Snapshot context) {
        Cluster cluster = context.cluster();
        Allocation allocation = running.allocation();
        Torus torus = cluster.torus();
        Wiring wiring = allocation.wiring();
        boolean implied = allocation.equals(
                torus == null
                        ? spread(job.request(), allocation.nodes(), context)
                        : Allocation.of(allocation.block(), cluster));
        TimeBase time = context.timeBase();
        return new SavedRunning(
                time.format(running.start()),
                running.end() == running.start() + job.limit() ? null : time.format(running.end()),
                implied ? cluster.hostList(allocation.nodes()) : null,
                implied ? null : SavedShare.of(allocation, cluster),
                Saved.unless(false, running.backfilled()),
                torus == null || wiring.small() ? null : torus.connection(wiring.meshAxes()),
                wiring.small() ? wiring.range() : null,
                time.format(running.tenure().exemptUntil()),
                Saved.unless(false, running.tenure().underNotice()),
                running.tenure().suspended() ? Durations.exact(running.tenure().paused()) : null);
    }

    long start(Snapshot context) {
        return Saved.time(since, context, context.now());
    }

    /** How many nodes it is {@code on}, or 0 if it has shares instead. */
    int nodeCount(Snapshot context) {
        return context.cluster().named(Saved.text(on)).size();
    }

    Job.Running toRunning(String id, Request request, long limit, Snapshot context, @Nullable RunningBlocks blocks) {
        Cluster cluster = context.cluster();
        Allocation allocation = shares == null
                ? spread(request, cluster.named(Saved.needed(on, "on")), context)
                : SavedShare.toAllocation(shares, cluster);
        if (allocation.nodes().isEmpty()) {
            throw new BadInputException("a running job must be on at least one node");
        }
        if (blocks != null || connection != null || computeNodes != null) {
            Torus torus = SavedFabric.torus(cluster, connection != null ? "connection" : "computeNodes");
            Allocation block = block(id, request, allocation.nodes(), torus, context, Objects.requireNonNull(blocks));
            allocation = shares == null ? block : allocation.wired(block.wiring());
        }
        return new Job.Running(
                start(context),
                Saved.time(until, context, start(context) + limit),
                allocation,
                Saved.flag(backfilled),
                new Tenure(
                        Saved.time(exemptUntil, context, Times.NONE),
                        Saved.flag(preempted),
                        suspendedFor != null,
                        suspendedFor == null ? 0 : Saved.duration(suspendedFor),
                        Times.NONE));
    }

    private Allocation block(
            String id, Request request, NodeSet nodes, Torus torus, Snapshot context, RunningBlocks blocks) {
        if (computeNodes != null) {
            return blocks.small(nodes, SavedBlock.small(computeNodes));
        }
        if (connection != null) {
            return blocks.whole(id, nodes, torus.meshAxes(connection));
        }
        int parts = request.parts(context.cluster().node(nodes.first()).size());
        PlacementSettings.Connection usual = context.policy().get(PlacementSettings.CONNECTION);
        return blocks.unplaced(
                id, nodes, parts, usual.meshAxes(request.arrangement().meshAxes()));
    }

    private static Allocation spread(Request request, NodeSet nodes, Snapshot context) {
        Cluster cluster = context.cluster();
        if (request.need().exclusive() || context.wholeNodes()) {
            return Allocation.whole(nodes, cluster);
        }
        int[] members = nodes.stream().toArray();

        return Allocation.of(nodes, node -> {
            int later = members.length - 1 - Arrays.binarySearch(members, node);
            int cores = Math.max(1, (request.cores() + later) / members.length);
            return SavedShare.typed(
                    request.need().shareFor(cores, cluster.node(node).size()), cluster.node(node));
        });
    }
}

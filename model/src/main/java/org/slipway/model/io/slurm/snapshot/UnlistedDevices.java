package org.slipway.model.io.slurm.snapshot;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.slurm.records.Listings;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.slurm.records.Stanza;
import org.slipway.model.io.text.Notes;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.ResourceIndex;
import org.slipway.model.resource.Resources;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Job;

/** Finds holders for the devices that a node reports as in use, where the listing of its jobs does not show them. */
public final class UnlistedDevices {
    private UnlistedDevices() {}

    /** They go to the node's last job to end, so that they are never planned as free too soon. */
    public static List<Job> charged(Listings listings, Cluster cluster, List<Job> jobs, Notes warnings) {
        if (cluster.nodes().stream().noneMatch(UnlistedDevices::hasDevices)) {
            return jobs;
        }
        List<Job> all = new ArrayList<>(jobs);
        Map<Integer, List<Integer>> byNode = new HashMap<>();
        for (int i = 0; i < all.size(); i++) {
            int job = i;
            Job.Running running = all.get(i).running();
            (running == null ? NodeSet.EMPTY : running.allocation().nodes())
                    .forEach(node -> byNode.computeIfAbsent(node, none -> new ArrayList<>())
                            .add(job));
        }
        listings.of(Stanza.Kind.NODE).forEach(fields -> {
            int node = cluster.find(fields.text("NodeName"));
            List<Integer> there = byNode.getOrDefault(node, List.of());
            if (there.isEmpty() || !hasDevices(cluster.node(node))) {
                return;
            }
            Resources left = there.stream()
                    .map(job -> running(all.get(job)).allocation().on(node))
                    .reduce(inUse(fields, cluster.node(node)), Resources::minus);
            // With cores left over too, there is a job that is not listed at all.
            if (left.cores() == 0 && !left.equals(Resources.NONE)) {
                int last = Collections.max(
                        there,
                        Comparator.comparingLong(job -> running(all.get(job)).end()));
                all.set(last, holding(all.get(last), node, left));
                warnings.add(
                        "Devices that are in use and that no job is listed with are taken to be held by the last to end, on",
                        fields.text("NodeName"));
            }
        });
        return all;
    }

    private static boolean hasDevices(Node node) {
        return node.size().gpus() > 0 || !node.size().kinds().equals(Resource.STANDARD);
    }

    private static Job.Running running(Job job) {
        return Objects.requireNonNull(job.running());
    }

    /** A node's allocated cores, and its devices by kind. */
    private static Resources inUse(Fields fields, Node node) {
        Resources used = GenericResources.amounts(fields.read("GresUsed", GenericResources::items).stream());
        return Resources.of(node.size().kinds(), kind -> {
            if (kind == Resource.CORES || kind == Resource.MEMORY || kind.isType()) {
                return kind == Resource.CORES ? SlurmMachine.allocated(fields) : 0;
            }
            String name = "gres/" + (kind == Resource.GPUS ? "gpu" : kind.label());
            long tracked = fields.read(
                    "AllocTRES",
                    tres -> SlurmValues.amount(StringUtils.defaultIfEmpty(SlurmValues.tres(tres, name), "0")));
            return Math.min(node.size().get(kind), Math.max(tracked, used.get(kind)));
        });
    }

    private static Job holding(Job job, int node, Resources more) {
        Job.Running running = running(job);
        Resources before = running.allocation().on(node);
        Resources after = Resources.of(
                ResourceIndex.of(Stream.of(before, more)).kinds(), kind -> before.get(kind) + more.get(kind));
        NodeSet one = NodeSet.range(node, node + 1);
        Stream<Allocation.Share> others = running.allocation().shares().stream()
                .map(share -> new Allocation.Share(share.nodes().minus(one), share.each(), share.seats()))
                .filter(share -> !share.nodes().isEmpty());
        Allocation held = Allocation.of(Stream.concat(others, Stream.of(new Allocation.Share(one, after)))
                .toList());
        return job.withRunning(
                new Job.Running(running.start(), running.end(), held, running.backfilled(), running.tenure()));
    }
}

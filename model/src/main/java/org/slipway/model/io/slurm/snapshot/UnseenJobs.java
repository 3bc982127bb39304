package org.slipway.model.io.slurm.snapshot;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.slurm.records.JobPhase;
import org.slipway.model.io.slurm.records.Listings;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.slurm.records.Stanza;
import org.slipway.model.io.text.Notes;
import org.slipway.model.resource.Memory;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;
import org.slipway.model.workload.Request;

/** Stands in for the jobs behind what nodes report as allocated and no listed job holds, so that it is never planned as free. */
public final class UnseenJobs {
    /** A job that ended so lately may still be on its nodes' books. */
    private static final long JUST_ENDED = Times.MINUTE;

    private UnseenJobs() {}

    /** One for each time by which they must have ended: the longest limit of the node's partitions, or else a day. */
    public static List<Job> of(
            Listings listings, Cluster cluster, List<Job> jobs, boolean wholeNodes, long now, Notes warnings) {
        long[][] left = unexplained(listings, cluster, jobs, now);
        // Where a job's cores on each node are only estimated, what one node lacks another has too much of.
        if (!wholeNodes && Stream.of(left).mapToLong(node -> node[0]).sum() == 0) {
            return List.of();
        }
        Map<Long, NodeSet.Builder> byLimit = new TreeMap<>();
        IntStream.range(0, left.length).filter(node -> left[node][0] > 0).forEach(node -> {
            long longest = cluster.partitions().stream()
                    .filter(one -> one.nodes().contains(node) && one.maxTime() != Times.FOREVER)
                    .mapToLong(Partition::maxTime)
                    .max()
                    .orElse(Times.DAY);
            byLimit.computeIfAbsent(longest, limit -> new NodeSet.Builder()).add(node);
            warnings.add(
                    "Cores that are allocated and that no listed job holds are drawn as unseen jobs, until their partition's longest limit or else for a day. 'scontrol -a -d show jobs', run as an operator, lists all. They are on",
                    cluster.node(node).name());
        });
        List<Job> unseen = new ArrayList<>();
        byLimit.forEach((limit, builder) -> {
            NodeSet nodes = builder.build();
            Allocation held = wholeNodes
                    ? Allocation.whole(nodes, cluster)
                    : Allocation.of(nodes, node -> within(cluster.node(node).size(), left[node]));
            Request request = Request.cores((int) Math.min(Integer.MAX_VALUE, held.total(Resource.CORES)));
            String id = Job.UNSEEN + (unseen.size() + 1);
            unseen.add(Job.of(id, "unseen jobs", Owner.UNKNOWN, now, request, limit, Times.NONE)
                    .withRunning(new Job.Running(now, now + limit, held, false)));
        });
        return unseen;
    }

    private static Resources within(Resources size, long[] left) {
        return new Resources((int) Math.min(left[0], size.cores()), Math.max(0, left[1]), (int) Math.max(0, left[2]));
    }

    /** The cores, memory and GPUs of each node that no job accounts for. */
    private static long[][] unexplained(Listings listings, Cluster cluster, List<Job> jobs, long now) {
        long[][] left = listings.of(Stanza.Kind.NODE)
                .map(node -> new long[] {
                    SlurmMachine.allocated(node),
                    node.read("AllocMem", Memory::parse, 0L),
                    node.read("AllocTRES", tres -> SlurmValues.firstCount(SlurmValues.tres(tres, "gres/gpu")))
                })
                .toArray(long[][]::new);
        jobs.stream()
                .flatMap(job -> Stream.ofNullable(job.running()))
                .flatMap(running -> running.allocation().shares().stream())
                .forEach(share -> share.nodes().forEach(node -> {
                    left[node][0] -= share.each().cores();
                    left[node][1] -= share.each().memoryMb();
                    left[node][2] -= share.each().gpus();
                }));
        justLeft(listings, cluster, now).forEach(node -> left[node][0] = 0);
        return left;
    }

    static boolean justEnded(Fields job, long now) {
        return job.text("JobState").equals("COMPLETING")
                || (JobPhase.of(job) == JobPhase.OVER && job.time("EndTime") >= now - JUST_ENDED);
    }

    /** The nodes that may still count a job which has ended. */
    static NodeSet justLeft(Listings listings, Cluster cluster, long now) {
        return cluster.known(listings.startedJobs()
                .filter(job -> justEnded(job, now))
                .flatMap(job -> job.read("NodeList", HostList::expand).stream()));
    }
}

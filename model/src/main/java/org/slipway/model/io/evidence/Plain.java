package org.slipway.model.io.evidence;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.policy.Policy;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.TimeBase;
import org.slipway.model.workload.Request;

/** The simplest request, job, cluster and snapshot that fit what little a file says. */
public final class Plain {
    private Plain() {}

    /** So many cores on so many nodes, or on any number if that is 0; memory and GPUs are in all. */
    public static Request request(int nodes, int cores, long memoryMb, int gpus) {
        int total = Math.max(1, Math.max(nodes, cores));
        int fewest = Math.max(1, nodes);
        int most = nodes > 0 || gpus > 0 ? fewest : total;
        boolean whole = cores == 0 && nodes > 0;
        NodeNeed need = new NodeNeed(1, Integer.MAX_VALUE, 1, 0, memoryMb / total, gpus / fewest, "", whole);
        return Request.of(total, fewest, most, need);
    }

    /** Like nodes, numbered from 1. */
    public static Cluster cluster(String name, String prefix, int count, int cores) {
        Resources size = new Resources(cores, 0, 0);
        Stream<Node> nodes = IntStream.rangeClosed(1, count).mapToObj(n -> Node.plain(prefix + n, size));
        return Cluster.of(name, nodes.toList());
    }

    /** Every queue is a partition of all the nodes. */
    static Cluster cluster(String name, Collection<Node> nodes, Stream<String> queues, Set<String> stopped) {
        NodeSet all = NodeSet.range(0, nodes.size());
        List<Partition> partitions = queues.map(
                        queue -> Partition.plain(queue, all).withUp(!stopped.contains(queue)))
                .toList();
        return Cluster.of(name, List.copyOf(nodes), partitions, Map.of());
    }

    /** A machine with nothing on it. */
    public static Snapshot snapshot(Cluster cluster, Policy policy, long now) {
        return Snapshot.of(cluster, policy, now, TimeBase.CALENDAR);
    }
}

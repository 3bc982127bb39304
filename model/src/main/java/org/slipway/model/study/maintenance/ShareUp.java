package org.slipway.model.study.maintenance;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;

/** How many of a partition's nodes are in service at some moment. */
public record ShareUp(String partition, int up, int of) {
    /** The least that is up during a downtime, among the partitions from which it takes a working node. */
    static Optional<ShareUp> least(Cluster cluster, Downtime downtime, List<Downtime> others) {
        NodeSet taken = downtime.nodes().intersection(cluster.up());
        NodeSet retired = cluster.where(node -> node.state() == Node.State.REMOVED);
        List<Partition> touched = cluster.partitions().stream()
                .filter(one -> one.nodes().intersects(taken))
                .toList();
        return downtime.peaks(others)
                .mapToObj(time -> Downtime.downAt(time, others).union(taken))
                .flatMap(down -> touched.stream()
                        .map(one -> new ShareUp(
                                one.name(),
                                one.nodes().minus(down).size(),
                                one.nodes().minus(retired).size())))
                .min(Comparator.comparingDouble(ShareUp::share));
    }

    public double share() {
        return (double) up / of;
    }

    /** Rounded down, so that it never claims a share that is not kept. */
    public int percent() {
        return (int) (100L * up / of);
    }

    public String describe() {
        return percent() + "% of " + partition;
    }
}

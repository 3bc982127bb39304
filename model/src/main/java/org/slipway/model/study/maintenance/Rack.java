package org.slipway.model.study.maintenance;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.workload.Job;

/** Nodes that go down together. */
public record Rack(String name, NodeSet nodes) {
    /** Cuts some nodes into racks of a size, in the cluster's order. */
    public static List<Rack> ofSize(Cluster cluster, NodeSet nodes, int size) {
        if (size < 1) {
            throw new BadInputException("a rack needs at least one node");
        }
        return IntStream.range(0, (nodes.size() - 1) / size + 1)
                .mapToObj(rack ->
                        NodeSet.of(nodes.stream().skip((long) rack * size).limit(size)))
                .map(members -> new Rack(cluster.hostList(members), members))
                .toList();
    }

    static NodeSet nodesOf(List<Rack> racks) {
        return NodeSet.unionOf(racks.stream().map(Rack::nodes));
    }

    /** The running job whose limit ends last here. */
    Optional<Job> lastJob(Snapshot snapshot) {
        return snapshot.jobs().stream().filter(job -> job.runsOn(nodes)).max(Comparator.comparingLong(Rack::endOf));
    }

    /** When it is sure to be empty, if it is given nothing more. */
    long emptyAt(Snapshot snapshot) {
        return Math.max(snapshot.now(), lastJob(snapshot).map(Rack::endOf).orElse(snapshot.now()));
    }

    private static long endOf(Job job) {
        return requireNonNull(job.running()).end();
    }
}

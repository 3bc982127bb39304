package org.slipway.model.explain;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.workload.Constraint;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Request;

/** The nodes that a job could be given, as far as its partitions, features and exclusions tell. */
public final class UsableNodes {
    private record Wish(List<String> partitions, Constraint constraint, NodeSet excluded) {}

    private final Snapshot snapshot;
    private final Map<Wish, NodeSet> known = new HashMap<>();

    public UsableNodes(Snapshot snapshot) {
        this.snapshot = snapshot;
    }

    public NodeSet of(Job job) {
        Request request = job.request();
        return known.computeIfAbsent(new Wish(job.partitions(), request.constraint(), request.excluded()), wish -> {
            NodeSet inPartitions =
                    NodeSet.unionOf(snapshot.partitionsOf(job).stream().map(Partition::nodes));
            NodeSet featured = snapshot.cluster()
                    .where(node ->
                            wish.constraint().choices().stream().anyMatch(choice -> choice.test(node.features())));
            return inPartitions.intersection(featured).minus(wish.excluded());
        });
    }
}

package org.slipway.model.sched.placement;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.resource.Resources;

/** The cluster's nodes as a search needs them: sizes in arrays, and identical nodes grouped to be filtered once. */
public final class Hardware {
    /** Nodes that differ only in name. */
    record NodeClass(Node example, NodeSet nodes) {}

    private final Cluster cluster;
    private final Resources[] sizes;
    private final int[] weights;
    private final List<NodeClass> classes = new ArrayList<>();
    private final NodeSet up;
    private final boolean weighted;

    public Hardware(Cluster cluster) {
        this.cluster = cluster;
        sizes = new Resources[cluster.size()];
        weights = new int[cluster.size()];
        Map<Node, NodeSet.Builder> groups = new LinkedHashMap<>();
        Node previous = null;
        NodeSet.Builder group = null;
        for (int i = 0; i < cluster.size(); i++) {
            Node node = cluster.node(i);
            sizes[i] = node.size();
            weights[i] = node.weight();
            // Neighbours are mostly alike, and comparing is cheaper than hashing.
            Node kind = node.nameless();
            if (group == null || !kind.equals(previous)) {
                group = groups.computeIfAbsent(kind, example -> new NodeSet.Builder());
                previous = kind;
            }
            group.add(i);
        }
        groups.forEach((example, nodes) -> classes.add(new NodeClass(example, nodes.build())));
        up = cluster.up();
        weighted = classes.stream().anyMatch(one -> one.example().weight() != weights[0]);
    }

    public Cluster cluster() {
        return cluster;
    }

    public int nodes() {
        return sizes.length;
    }

    public Resources size(int node) {
        return sizes[node];
    }

    public NodeSet up() {
        return up;
    }

    public int weight(int node) {
        return weights[node];
    }

    public boolean weighted() {
        return weighted;
    }

    List<NodeClass> classes() {
        return classes;
    }

    public NodeMask mask(NodeSet set) {
        return NodeMask.of(set, sizes.length);
    }

    /** The least weight among some nodes. */
    public int lightest(NodeSet nodes) {
        return weighted ? nodes.stream().map(this::weight).min().orElse(0) : 0;
    }
}

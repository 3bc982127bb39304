package org.slipway.model.sched.placement;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.Power;
import org.slipway.model.resource.NodeLayout;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.workload.Allocation;

/** The cluster's nodes as a search needs them: sizes in arrays, and identical nodes grouped to be filtered once. */
public final class Hardware {
    /** Nodes that differ only in name. */
    record NodeClass(Node example, NodeSet nodes) {}

    private final Cluster cluster;
    private final Resources[] sizes;
    private final NodeLayout[] layouts;
    private final int[] weights;

    /** For each node, the first after it that differs from it in more than its name. */
    private final int[] alikeUntil;

    private final NodeMask seated;
    private final NodeMask oversubscribed;
    private final Set<Resource> gpuParts = new HashSet<>();
    private final boolean bindsGpus;
    private final NodeSet powerSaving;
    private final List<NodeClass> classes = new ArrayList<>();
    private final NodeSet up;
    private final boolean weighted;
    private final boolean oneSize;

    public Hardware(Cluster cluster) {
        this.cluster = cluster;
        sizes = new Resources[cluster.size()];
        layouts = new NodeLayout[cluster.size()];
        weights = new int[cluster.size()];
        alikeUntil = new int[cluster.size()];
        Map<Node, NodeSet.Builder> groups = new LinkedHashMap<>();

        NodeSet.Builder group = null;
        for (int i = 0; i < cluster.size(); i++) {
            Node node = cluster.node(i);
            sizes[i] = node.size();
            layouts[i] = node.layout();
            weights[i] = node.weight();
            // Neighbours are mostly alike, and comparing is cheaper than hashing.
            if (group == null || !node.isLike(cluster.node(i - 1))) {
                group = groups.computeIfAbsent(node.nameless(), example -> new NodeSet.Builder());
            }
            group.add(i);
        }
        groups.forEach((example, nodes) -> classes.add(new NodeClass(example, nodes.build())));
        for (NodeClass one : classes) {
            for (int range = 0; range < one.nodes().rangeCount(); range++) {
                Arrays.fill(
                        alikeUntil,
                        one.nodes().from(range),
                        one.nodes().to(range),
                        one.nodes().to(range));
            }
        }
        up = cluster.up();
        oneSize = classes.stream().allMatch(one -> one.example().size().equals(sizes[0]));
        weighted = classes.stream().anyMatch(one -> one.example().weight() != weights[0]);
        bindsGpus = classes.stream().anyMatch(one -> one.example().layout().bindsGpus());
        powerSaving = classes.stream()
                .filter(one -> !one.example().power().equals(Power.ALWAYS_ON))
                .map(NodeClass::nodes)
                .reduce(NodeSet.EMPTY, NodeSet::union);
        seated = new NodeMask(sizes.length);
        oversubscribed = new NodeMask(sizes.length);
        for (NodeClass one : classes) {
            seated.add(
                    one.example().hasUnlikeDevices() || one.example().layout().wholeSockets()
                            ? one.nodes()
                            : NodeSet.EMPTY);
            Optional.ofNullable(one.example().layout().part()).ifPresent(gpuParts::add);
        }
        for (Partition partition : cluster.partitions()) {
            oversubscribed.add(partition.coresOverlap() ? partition.nodes() : NodeSet.EMPTY);
            seated.add(partition.sharing().maxCores() < Integer.MAX_VALUE ? partition.nodes() : NodeSet.EMPTY);
        }
        seated.add(oversubscribed);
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

    /** The first node after one that may have another weight. */
    public int alikeUntil(int node) {
        return alikeUntil[node];
    }

    /** All of each of some nodes. */
    Allocation whole(NodeSet nodes) {
        boolean alike = !nodes.isEmpty() && (oneSize || alikeUntil[nodes.first()] > nodes.last());
        return alike ? Allocation.of(nodes, sizes[nodes.first()]) : Allocation.of(nodes, this::size);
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

    /** The nodes on which it matters which job holds which cores and devices. */
    public NodeMask seated() {
        return seated;
    }

    /** The nodes on which several jobs may hold one core. */
    public NodeMask oversubscribed() {
        return oversubscribed;
    }

    public NodeLayout layout(int node) {
        return layouts[node];
    }

    /** The kinds into which any node divides its GPUs. */
    public Set<Resource> gpuParts() {
        return gpuParts;
    }

    /** Whether any GPU belongs to a socket. */
    public boolean bindsGpus() {
        return bindsGpus;
    }

    /** The nodes that are switched off, or can be. */
    public NodeSet powerSaving() {
        return powerSaving;
    }
}

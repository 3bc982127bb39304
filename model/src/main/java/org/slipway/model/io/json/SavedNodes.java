package org.slipway.model.io.json;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.resource.NodeLayout;
import org.slipway.model.resource.Resources;

/** Neighbouring nodes that are alike. */
record SavedNodes(
        @Nullable String names,
        @Nullable Integer cores,
        @Nullable String memory,
        @Nullable Integer gpus,
        @Nullable String gpuType,
        @Nullable List<String> features,
        @Nullable Integer weight,
        @Nullable String state,
        @Nullable String note,
        @Nullable Integer threads,
        @Nullable String disk,
        @Nullable Map<String, Long> resources) {

    static List<SavedNodes> of(Cluster cluster) {
        List<SavedNodes> groups = new ArrayList<>();
        int from = 0;
        for (int to = 1; to <= cluster.size(); to++) {
            Node node = cluster.node(from);
            if (to == cluster.size() || !cluster.node(to).nameless().equals(node.nameless())) {
                groups.add(new SavedNodes(
                        cluster.hostRanges(NodeSet.range(from, to)),
                        node.size().cores(),
                        Saved.memory(node.size().memoryMb()),
                        Saved.unless(0, node.size().gpus()),
                        node.gpuType(),
                        node.features(),
                        Saved.unless(1, node.weight()),
                        Saved.unless("up", Saved.name(node.state())),
                        node.note(),
                        Saved.unless(1, node.layout().threads()),
                        Saved.memory(node.layout().diskMb()),
                        Saved.generic(node.size())));
                from = to;
            }
        }
        return groups;
    }

    List<Node> toNodes() {
        Resources size = Saved.withGeneric(
                new Resources(requireNonNullElse(cores, 1), Saved.memory(memory), requireNonNullElse(gpus, 0)),
                resources);
        List<String> shared = List.copyOf(requireNonNullElse(features, List.of()));
        Node.State known = Saved.named(Node.State.class, requireNonNullElse(state, "up"));
        int order = requireNonNullElse(weight, 1);
        List<Node> nodes = new ArrayList<>();
        for (String name : HostList.expand(Saved.needed(names, "names"))) {
            NodeLayout layout = NodeLayout.of(requireNonNullElse(threads, 1), Saved.text(gpuType), Saved.memory(disk));
            nodes.add(new Node(name, size, layout, shared, order, known, Saved.text(note)));
        }
        return nodes;
    }
}

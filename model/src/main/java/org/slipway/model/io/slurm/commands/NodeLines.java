package org.slipway.model.io.slurm.commands;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.io.dialect.Wording;
import org.slipway.model.resource.NodeLayout;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;

/** Prints the nodes that edits have added as lines of {@code slurm.conf}. */
final class NodeLines {
    static final String PARTIAL = "A line that ends in ... gives the keys to change in the partition's present line.";

    private NodeLines() {}

    /** For the nodes of a cluster from a place on. */
    static Wording of(Cluster cluster, int from) {
        if (from >= cluster.size()) {
            return Wording.NONE;
        }
        NodeSet added = NodeSet.range(from, cluster.size());
        Map<Node, NodeSet.Builder> alike = new LinkedHashMap<>();
        added.forEach(node -> alike.computeIfAbsent(cluster.node(node).nameless(), key -> new NodeSet.Builder())
                .add(node));
        List<String> lines = new ArrayList<>();
        alike.forEach((node, members) -> lines.add("NodeName=" + cluster.hostList(members.build()) + keys(node)));
        cluster.partitions().stream()
                .filter(one -> one.nodes().intersects(added))
                .forEach(one ->
                        lines.add("PartitionName=" + one.name() + " Nodes=" + cluster.hostList(one.nodes()) + " ..."));
        return Wording.of(lines)
                .notingIf(lines.size() > alike.size(), PARTIAL)
                .notingIf(
                        alike.keySet().stream()
                                .anyMatch(node -> node.layout().grain() > 1
                                        || !node.layout().sockets().isEmpty()),
                        "Give the new nodes the Sockets, CoresPerSocket and specialised cores of the node that they copy.")
                .notingIf(
                        alike.keySet().stream().anyMatch(node -> !gres(node).isEmpty()),
                        "Add the new nodes to gres.conf.")
                .notingIf(
                        cluster.network().units().stream()
                                .anyMatch(unit -> unit.nodes().intersects(added)),
                        "Add the new nodes to topology.conf.");
    }

    private static String keys(Node node) {
        NodeLayout layout = node.layout();
        return " CPUs=" + (node.size().cores() + layout.specialised())
                + (layout.threads() == 1 ? "" : " ThreadsPerCore=" + layout.threads())
                + " RealMemory=" + Math.max(1, node.size().memoryMb())
                + (layout.diskMb() == 0 ? "" : " TmpDisk=" + layout.diskMb())
                + (gres(node).isEmpty() ? "" : " Gres=" + gres(node))
                + (node.features().isEmpty() ? "" : " Features=" + String.join(",", node.features()))
                + (node.weight() == 1 ? "" : " Weight=" + node.weight());
    }

    /** Each type, and what is left of each kind that has none. */
    private static String gres(Node node) {
        Resources size = node.size();
        ToLongFunction<Resource> count = kind -> kind.isType() ? size.get(kind) : size.untyped(kind);
        return size.kinds().stream()
                .filter(kind -> kind.isGeneric() || kind == Resource.GPUS)
                .filter(kind -> count.applyAsLong(kind) > 0)
                .map(kind -> (kind == Resource.GPUS ? "gpu" : kind.label()) + ":" + count.applyAsLong(kind))
                .collect(Collectors.joining(","));
    }
}

package org.slipway.model.io.slurm.commands;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.io.dialect.Wording;
import org.slipway.model.resource.NodeLayout;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;

/** Prints the nodes and partitions that edits have added, and the nodes that they have redefined, as lines of {@code slurm.conf}. */
final class NodeLines {
    static final String PARTIAL = "A line that ends in ... gives the keys to change in the partition's present line.";

    static final String MORE = " ...";

    private NodeLines() {}

    /** For what the second cluster has, and the first has not. */
    static Wording of(Cluster before, Cluster cluster) {
        NodeSet added = cluster.all().minus(before.all());
        NodeSet redefined = NodeSet.of(before.all().stream()
                .filter(node -> !before.node(node).equals(cluster.node(node))
                        && !keys(before.node(node)).equals(keys(cluster.node(node)))));
        List<String> lines = new ArrayList<>(lines(cluster, added, node -> keys(cluster.node(node))));
        lines.addAll(lines(cluster, redefined, node -> changedKeys(before.node(node), cluster.node(node)) + MORE));
        for (Partition partition : cluster.partitions()) {
            Optional<Partition> old = before.partition(partition.name());
            // One that had every node may be written as ALL, which would take in the new ones.
            if (old.isEmpty()) {
                lines.add(PartitionWords.line(partition, cluster));
            } else if (partition.nodes().intersects(added)
                    || (!added.isEmpty() && old.get().nodes().equals(before.all()))) {
                lines.add("PartitionName=" + partition.name() + " Nodes=" + cluster.hostList(partition.nodes()) + MORE);
            }
        }
        List<Node> fresh = added.stream().mapToObj(cluster::node).toList();
        return Wording.of(lines)
                .notingIf(
                        lines.stream().anyMatch(line -> line.startsWith("PartitionName=") && line.endsWith(MORE)),
                        PARTIAL)
                .notingIf(
                        !redefined.isEmpty(),
                        "A line of nodes that ends in ... gives the keys to change for nodes that are there already. Take out those that have no value.")
                .notingIf(
                        fresh.stream()
                                .anyMatch(node -> node.layout().grain() > 1
                                        || !node.layout().sockets().isEmpty()),
                        "Give the new nodes the Sockets, CoresPerSocket and specialised cores of the node that they copy.")
                .notingIf(fresh.stream().anyMatch(node -> !gres(node).isEmpty()), "Add the new nodes to gres.conf.")
                .notingIf(
                        cluster.network().units().stream()
                                .anyMatch(unit -> unit.nodes().intersects(added)),
                        "Add the new nodes to topology.conf.");
    }

    private static List<String> lines(Cluster cluster, NodeSet nodes, IntFunction<String> keys) {
        Map<String, NodeSet.Builder> alike = new LinkedHashMap<>();
        nodes.forEach(node -> alike.computeIfAbsent(keys.apply(node), first -> new NodeSet.Builder())
                .add(node));
        return alike.entrySet().stream()
                .map(one -> "NodeName=" + cluster.hostList(one.getValue().build()) + one.getKey())
                .toList();
    }

    private static String changedKeys(Node before, Node after) {
        List<String> old = List.of(keys(before).strip().split(" ", -1));
        String now = keys(after);
        Stream<String> set = Stream.of(now.strip().split(" ", -1)).filter(word -> !old.contains(word));
        Stream<String> dropped =
                old.stream().map(word -> word.replaceFirst("=.*", "=")).filter(key -> !now.contains(" " + key));
        return Stream.concat(set, dropped).map(word -> " " + word).collect(Collectors.joining());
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

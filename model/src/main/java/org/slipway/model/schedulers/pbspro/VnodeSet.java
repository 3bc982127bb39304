package org.slipway.model.schedulers.pbspro;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.resource.Resources;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.workload.Chunks;

/**
 * Some vnodes in the order of the sort keys: a placement set, or all that a queue may use.
 *
 * @param buckets those that are alike, in the same order
 * @param total what they have in all, whether or not they are up
 */
record VnodeSet(List<Integer> order, NodeSet members, List<NodeSet> buckets, Resources total) {
    static VnodeSet of(List<Integer> order, Hardware hardware, Buckets buckets) {
        NodeSet members = NodeSet.of(order.stream().mapToInt(node -> node));
        Resources total = Resources.of(
                hardware.cluster().resources().kinds(),
                kind -> hardware.cluster().total(kind, members));
        return new VnodeSet(order, members, buckets.among(order, hardware), total);
    }

    /** A set for each value of each of some resources, and one of the vnodes that lack it. */
    List<VnodeSet> dividedBy(List<String> resources, Hardware hardware, Buckets alike) {
        Map<String, List<Integer>> byValue = new LinkedHashMap<>();
        for (String resource : resources) {
            for (int node : order) {
                List<String> values = hardware.cluster().node(node).features().stream()
                        .filter(feature -> feature.startsWith(resource + "="))
                        .toList();
                (values.isEmpty() ? List.of(resource) : values)
                        .forEach(value -> byValue.computeIfAbsent(value, any -> new ArrayList<>())
                                .add(node));
            }
        }
        return byValue.values().stream()
                .map(nodes -> of(nodes, hardware, alike))
                .toList();
    }

    /** PBS judges this by totals, and so may keep a job waiting for a set whose vnodes it does not fit. */
    boolean couldHold(Chunks chunks, Hardware hardware) {
        Resources asked = chunks.totals();
        return (chunks.spread() != Chunks.Spread.SCATTER || chunks.count() <= order.size())
                && asked.kinds().stream().allMatch(kind -> asked.get(kind) <= total.get(kind))
                && chunks.parts().stream()
                        .allMatch(part -> order.stream().anyMatch(node -> ChunkFit.suits(part, node, hardware)));
    }
}

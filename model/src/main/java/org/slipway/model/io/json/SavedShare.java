package org.slipway.model.io.json;

import static java.util.Objects.requireNonNullElse;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.message.BadInputException;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.resource.Seats;
import org.slipway.model.workload.Allocation;

/** What a running job holds of each of some nodes. */
record SavedShare(
        @Nullable String nodes,
        @Nullable Integer cores,
        @Nullable String memory,
        @Nullable Integer gpus,
        @Nullable Map<String, Long> resources,
        @Nullable String coreIds,
        @Nullable List<Integer> gpuIds,
        @Nullable Map<Integer, Integer> gpuParts) {
    static List<SavedShare> of(Allocation allocation, Cluster cluster) {
        return allocation.shares().stream().map(share -> of(share, cluster)).toList();
    }

    private static SavedShare of(Allocation.Share share, Cluster cluster) {
        Seats seats = share.seats();
        return new SavedShare(
                cluster.hostList(share.nodes()),
                share.each().cores(),
                Saved.memory(share.each().memoryMb()),
                Saved.unless(0, share.each().gpus()),
                generic(share, cluster),
                seats == null ? null : ranges(NodeSet.of(seats.cores().stream())),
                seats == null ? null : seats.gpus(),
                seats == null ? null : seats.parts());
    }

    /** Without the type of GPU where its nodes have only one. */
    private static Map<String, Long> generic(Allocation.Share share, Cluster cluster) {
        Map<String, Long> all = Saved.generic(share.each());
        String type = cluster.node(share.nodes().first()).gpuType();
        if (!type.isEmpty()
                && share.nodes().stream()
                        .allMatch(node -> cluster.node(node).gpuType().equals(type))) {
            all.remove(Resource.GPUS.ofType(type).label());
        }
        return all;
    }

    /** GPUs that are held on a node with only one type are of that type. */
    static Resources typed(Resources held, Node node) {
        return node.gpuType().isEmpty() ? held : node.layout().typed(held);
    }

    private static String ranges(NodeSet ids) {
        return IntStream.range(0, ids.rangeCount())
                .mapToObj(r -> ids.from(r) + (ids.to(r) - ids.from(r) > 1 ? "-" + (ids.to(r) - 1) : ""))
                .collect(Collectors.joining(","));
    }

    static Allocation toAllocation(List<SavedShare> shares, Cluster cluster) {
        return Allocation.of(
                shares.stream().flatMap(share -> share.toShares(cluster)).toList());
    }

    private Stream<Allocation.Share> toShares(Cluster cluster) {
        NodeSet on = cluster.named(Saved.needed(nodes, "nodes"));
        Resources each = new Resources(Saved.needed(cores, "cores"), Saved.memory(memory), requireNonNullElse(gpus, 0));
        Resources held = Saved.withGeneric(each, resources);
        Seats seats = coreIds == null ? null : seats(coreIds);
        return Allocation.of(on, node -> typed(held, cluster.node(node))).shares().stream()
                .map(share -> new Allocation.Share(share.nodes(), share.each(), seats));
    }

    private Seats seats(String ids) {
        BitSet held = new BitSet();
        for (String id : HostList.expand("[" + ids + "]")) {
            if (!id.matches("\\d{1,5}")) {
                throw new BadInputException("coreIds: '" + id + "' is not the number of a core");
            }
            held.set(Integer.parseInt(id));
        }
        return new Seats(held, Saved.list(gpuIds), requireNonNullElse(gpuParts, Map.of()));
    }
}

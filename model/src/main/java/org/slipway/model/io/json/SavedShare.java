package org.slipway.model.io.json;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.resource.Resources;
import org.slipway.model.workload.Allocation;

/** What a running job holds of each of some nodes. */
record SavedShare(
        @Nullable String nodes,
        @Nullable Integer cores,
        @Nullable String memory,
        @Nullable Integer gpus,
        @Nullable Map<String, Long> resources) {
    static List<SavedShare> of(Allocation allocation, Cluster cluster) {
        return allocation.shares().stream()
                .map(share -> new SavedShare(
                        cluster.hostList(share.nodes()),
                        share.each().cores(),
                        Saved.memory(share.each().memoryMb()),
                        Saved.unless(0, share.each().gpus()),
                        Saved.generic(share.each())))
                .toList();
    }

    static Allocation toAllocation(List<SavedShare> shares, Cluster cluster) {
        return Allocation.of(
                shares.stream().map(share -> share.toShare(cluster)).toList());
    }

    private Allocation.Share toShare(Cluster cluster) {
        NodeSet on = cluster.named(Saved.needed(nodes, "nodes"));
        Resources each = new Resources(Saved.needed(cores, "cores"), Saved.memory(memory), requireNonNullElse(gpus, 0));
        return new Allocation.Share(on, Saved.withGeneric(each, resources));
    }
}

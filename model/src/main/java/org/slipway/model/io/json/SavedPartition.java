package org.slipway.model.io.json;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.PartitionTerms;
import org.slipway.model.cluster.Sharing;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;

record SavedPartition(
        @Nullable String name,
        @Nullable String nodes,
        @Nullable Integer tier,
        @Nullable Integer priorityFactor,
        @Nullable String maxTime,
        @Nullable Integer maxNodes,
        @Nullable Boolean down,
        @Nullable String qos,
        @Nullable Boolean preemptible,
        @Nullable SavedYielding yielding,
        @Nullable SavedSharing sharing,
        @Nullable SavedPartitionTerms terms) {

    static SavedPartition of(Partition partition, Cluster cluster) {
        return new SavedPartition(
                partition.name(),
                cluster.hostList(partition.nodes()),
                Saved.unless(1, partition.tier()),
                Saved.unless(1, partition.priorityFactor()),
                partition.maxTime() == Times.FOREVER ? null : Durations.exact(partition.maxTime()),
                Saved.unless(Integer.MAX_VALUE, partition.maxNodes()),
                Saved.unless(false, !partition.up()),
                partition.qos(),
                Saved.unless(true, partition.preemptible()),
                SavedYielding.of(partition.yielding()),
                SavedSharing.of(partition.sharing()),
                SavedPartitionTerms.of(partition.terms()));
    }

    Partition toPartition(Cluster cluster) {
        return new Partition(
                Saved.needed(name, "name"),
                cluster.named(Saved.text(nodes)),
                requireNonNullElse(tier, 1),
                requireNonNullElse(priorityFactor, 1),
                maxTime == null ? Times.FOREVER : Saved.duration(maxTime),
                requireNonNullElse(maxNodes, Integer.MAX_VALUE),
                !Saved.flag(down),
                Saved.text(qos),
                SavedYielding.toYielding(yielding, requireNonNullElse(preemptible, true)),
                sharing == null ? Sharing.PLAIN : sharing.toSharing(),
                terms == null ? PartitionTerms.PLAIN : terms.toTerms());
    }
}

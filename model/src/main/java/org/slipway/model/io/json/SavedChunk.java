package org.slipway.model.io.json;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.resource.Resources;
import org.slipway.model.workload.Chunks;

/** So many like chunks of a job. */
record SavedChunk(
        @Nullable Integer count,
        @Nullable Integer cores,
        @Nullable String memory,
        @Nullable Integer gpus,
        @Nullable Map<String, Long> resources,
        @Nullable List<String> features,
        @Nullable String on) {
    static SavedChunk of(Chunks.Part part, Cluster cluster) {
        Resources each = part.each();
        return new SavedChunk(
                Saved.unless(1, part.count()),
                each.cores(),
                Saved.memory(each.memoryMb()),
                Saved.unless(0, each.gpus()),
                Saved.generic(each),
                part.features(),
                cluster.hostList(part.on()));
    }

    Chunks.Part toPart(Cluster cluster) {
        Resources each = new Resources(requireNonNullElse(cores, 1), Saved.memory(memory), requireNonNullElse(gpus, 0));
        return new Chunks.Part(
                requireNonNullElse(count, 1),
                Saved.withGeneric(each, resources),
                Saved.list(features),
                cluster.named(Saved.text(on)));
    }
}

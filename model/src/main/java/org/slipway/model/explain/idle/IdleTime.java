package org.slipway.model.explain.idle;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slipway.model.resource.Resource;

/**
 * A run's idle time, in equal buckets from {@code from}, the last of which may be cut short by {@code until}.
 *
 * @param rows the whole cluster first, then each partition; a node in two partitions counts in both
 */
public record IdleTime(long from, long until, long bucketSeconds, List<Row> rows) {
    /** What the whole cluster's rows are called. */
    public static final String CLUSTER = "(cluster)";

    /** The idle seconds of one kind on some nodes, in each bucket. The row of a type is part of its family's. */
    public record Row(String partition, Resource resource, long capacity, List<Map<Idleness, Long>> buckets) {
        public long seconds(Idleness why) {
            return buckets.stream()
                    .mapToLong(bucket -> bucket.getOrDefault(why, 0L))
                    .sum();
        }

        public long seconds() {
            return Stream.of(Idleness.values()).mapToLong(this::seconds).sum();
        }
    }

    public long start(int bucket) {
        return Math.min(until, from + bucket * bucketSeconds);
    }
}

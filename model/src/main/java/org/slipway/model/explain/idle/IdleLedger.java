package org.slipway.model.explain.idle;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.resource.Resource;
import org.slipway.model.time.Times;

/** Adds up idle time for groups of nodes, in buckets that are joined in pairs as the run grows longer. */
final class IdleLedger {
    static final List<Resource> RESOURCES = List.of(Resource.CORES, Resource.GPUS);
    private static final List<Idleness> REASONS = List.of(Idleness.values());
    private static final int BUCKETS = 512;

    private final Cluster cluster;
    private final long from;

    /** For each group, the partitions that its nodes are in. */
    private final List<List<Partition>> groups;

    private final int[] groupOfNode;
    private final long[][] cells;
    private long width = 15;
    private long until;

    IdleLedger(Cluster cluster, long from) {
        this.cluster = cluster;
        this.from = from;
        until = from;
        Map<List<Partition>, Integer> known = new LinkedHashMap<>();
        groupOfNode = IntStream.range(0, cluster.size())
                .mapToObj(node ->
                        cluster.partitions().stream().filter(one -> one.nodes().contains(node)))
                .mapToInt(own -> known.computeIfAbsent(own.toList(), key -> known.size()))
                .toArray();
        groups = List.copyOf(known.keySet());
        cells = new long[BUCKETS][];
        Arrays.setAll(cells, bucket -> rates());
    }

    long bytes() {
        return (long) Long.BYTES * BUCKETS * cells[0].length;
    }

    /** A blank tally of what is idle at one instant. */
    long[] rates() {
        return new long[groups.size() * RESOURCES.size() * REASONS.size()];
    }

    void count(long[] rates, int node, Resource resource, Idleness why, long amount) {
        rates[cell(groupOfNode[node], resource, why)] += amount;
    }

    @SuppressWarnings("EnumOrdinal") // Only an index, within one run.
    private static int cell(int group, Resource resource, Idleness why) {
        return (group * RESOURCES.size() + (resource == Resource.CORES ? 0 : 1)) * REASONS.size() + why.ordinal();
    }

    void add(long start, long end, long[] rates) {
        while (end - from > width * BUCKETS) {
            for (int bucket = 0; bucket < BUCKETS; bucket++) {
                long[] first = bucket < BUCKETS / 2 ? cells[2 * bucket] : rates();
                long[] second = bucket < BUCKETS / 2 ? cells[2 * bucket + 1] : first;
                Arrays.setAll(first, cell -> first[cell] + second[cell]);
                cells[bucket] = first;
            }
            width *= 2;
        }
        for (long time = start; time < end; ) {
            int bucket = (int) ((time - from) / width);
            long seconds = Math.min(end, from + (bucket + 1) * width) - time;
            for (int cell = 0; cell < rates.length; cell++) {
                cells[bucket][cell] += seconds * rates[cell];
            }
            time += seconds;
        }
        until = Math.max(until, end);
    }

    IdleTime result() {
        List<IdleTime.Row> rows = new ArrayList<>();
        addRows(rows, IdleTime.CLUSTER, cluster.all(), group -> true);
        for (Partition partition : cluster.partitions()) {
            addRows(rows, partition.name(), partition.nodes(), own -> own.contains(partition));
        }
        return new IdleTime(from, until, width, List.copyOf(rows));
    }

    private void addRows(List<IdleTime.Row> rows, String name, NodeSet nodes, Predicate<List<Partition>> member) {
        int[] members = IntStream.range(0, groups.size())
                .filter(group -> member.test(groups.get(group)))
                .toArray();
        long used = Times.ceiling(until - from, width) / width;
        for (Resource resource : RESOURCES) {
            long capacity = cluster.total(resource, nodes);
            if (capacity > 0) {
                Stream<Map<Idleness, Long>> buckets =
                        Stream.of(cells).limit(used).map(one -> sum(one, members, resource));
                rows.add(new IdleTime.Row(name, resource, capacity, buckets.toList()));
            }
        }
    }

    private static Map<Idleness, Long> sum(long[] bucket, int[] members, Resource resource) {
        Map<Idleness, Long> seconds = new EnumMap<>(Idleness.class);
        for (Idleness why : REASONS) {
            LongStream own = IntStream.of(members).mapToLong(group -> bucket[cell(group, resource, why)]);
            seconds.put(why, own.sum());
        }
        return seconds;
    }
}

package org.slipway.model.explain.idle;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.explain.Kinds;
import org.slipway.model.resource.Resource;
import org.slipway.model.time.Times;

/** Adds up idle time for groups of nodes, in buckets that are joined in pairs as the run grows longer. */
final class IdleLedger {

    private static final List<Idleness> REASONS = List.of(Idleness.values());
    private static final int BUCKETS = 512;

    private final Cluster cluster;
    private final long from;

    /** For each group, the partitions that its nodes are in. */
    private final List<List<Partition>> groups;

    private final int[] groupOfNode;
    /** Memory is not idle on its own account, and the parts of a GPU count as fractions of it. */
    private final List<Resource> kinds;

    private final double[][] cells;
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
        kinds = Kinds.of(cluster, cluster.all()).stream()
                .filter(kind -> kind != Resource.MEMORY && !Kinds.isPart(kind, cluster))
                .toList();
        cells = new double[BUCKETS][];
        Arrays.setAll(cells, bucket -> rates());
    }

    List<Resource> kinds() {
        return kinds;
    }

    long bytes() {
        return (long) Double.BYTES * BUCKETS * cells[0].length;
    }

    /** A blank tally of what is idle at one instant. */
    double[] rates() {
        return new double[groups.size() * kinds.size() * REASONS.size()];
    }

    void count(double[] rates, int node, Resource resource, Idleness why, double amount) {
        rates[cell(groupOfNode[node], resource, why)] += amount;
    }

    @SuppressWarnings("EnumOrdinal") // Only an index, within one run.
    private int cell(int group, Resource resource, Idleness why) {
        return (group * kinds.size() + kinds.indexOf(resource)) * REASONS.size() + why.ordinal();
    }

    void add(long start, long end, double[] rates) {
        while (end - from > width * BUCKETS) {
            for (int bucket = 0; bucket < BUCKETS; bucket++) {
                double[] first = bucket < BUCKETS / 2 ? cells[2 * bucket] : rates();
                double[] second = bucket < BUCKETS / 2 ? cells[2 * bucket + 1] : first;
                Arrays.setAll(first, cell -> first[cell] + second[cell]);
                cells[bucket] = first;
            }
            width *= 2;
        }
        for (long time = start; time < end; ) {
            int bucket = (int) ((time - from) / width);
            long seconds = Math.min(end, from + (bucket + 1) * width) - time;
            for (int cell = 0; cell < rates.length; cell++) {
                cells[bucket][cell] += (double) seconds * rates[cell];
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
        for (Resource resource : Kinds.of(cluster, nodes)) {
            long capacity = cluster.total(resource, nodes);
            if (kinds.contains(resource)) {
                Stream<Map<Idleness, Long>> buckets =
                        Stream.of(cells).limit(used).map(one -> sum(one, members, resource));
                rows.add(new IdleTime.Row(name, resource, capacity, buckets.toList()));
            }
        }
    }

    private Map<Idleness, Long> sum(double[] bucket, int[] members, Resource resource) {
        Map<Idleness, Long> seconds = new EnumMap<>(Idleness.class);
        for (Idleness why : REASONS) {
            DoubleStream own = IntStream.of(members).mapToDouble(group -> bucket[cell(group, resource, why)]);
            seconds.put(why, Math.round(own.sum()));
        }
        return seconds;
    }
}

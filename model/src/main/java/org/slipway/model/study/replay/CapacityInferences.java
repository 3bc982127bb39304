package org.slipway.model.study.replay;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.message.Phrases;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.ReservationEdit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.study.Grouping;
import org.slipway.model.study.Recorded;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Request;

/** When a machine had fewer nodes than it lists. These are dated facts, and so are taken from the whole record. */
final class CapacityInferences {
    private static final long SHORTEST_OUTAGE = Times.HOUR;
    private static final long WEEK = 7 * Times.DAY;

    /** A week says something of capacity only if jobs were kept waiting for this long in all. */
    private static final long LEAST_WAITING = Times.DAY;

    private CapacityInferences() {}

    /** Stretches in which nothing ran although jobs waited. As reservations, they also drain the machine beforehand. */
    static Optional<Inference> outages(Snapshot base, List<Recorded> record) {
        List<Recorded> byStart = record.stream()
                .sorted(Comparator.comparingLong(Recorded::start))
                .toList();
        long[] firstSubmit = new long[byStart.size() + 1];
        firstSubmit[byStart.size()] = Times.FOREVER;
        for (int i = byStart.size() - 1; i >= 0; i--) {
            firstSubmit[i] = Math.min(firstSubmit[i + 1], byStart.get(i).submit());
        }
        List<Edit> edits = new ArrayList<>();
        long busyUntil = base.now();
        long bookedUntil = base.now();
        for (int i = 0; i < byStart.size(); i++) {
            Recorded next = byStart.get(i);
            long from = Math.max(busyUntil, firstSubmit[i]);
            if (next.start() - from >= SHORTEST_OUTAGE) {
                // A planned outage began only after the last limit that the scheduler let run.
                long begin = bookedUntil < next.start() ? Math.max(from, bookedUntil) : from;
                edits.add(new ReservationEdit.Reserve(
                        "inferred-outage-" + (edits.size() + 1),
                        begin,
                        next.start(),
                        base.cluster().hostList(base.cluster().all()),
                        true));
            }
            busyUntil = Math.max(busyUntil, next.end());
            bookedUntil = Math.max(bookedUntil, next.start() + next.job().limit());
        }
        return inference(Phrases.count(edits.size(), "outage") + " of the whole machine", edits);
    }

    /** In each week with a queue, the nodes beyond the most that were ever busy at once. */
    static Optional<Inference> missingNodes(Snapshot base, List<Recorded> record) {
        List<Edit> edits = new ArrayList<>();
        for (Partition partition : base.cluster().partitions()) {
            boolean apart = base.cluster().partitions().stream()
                    .allMatch(other -> other.equals(partition) || !other.nodes().intersects(partition.nodes()));
            if (apart && !partition.nodes().isEmpty()) {
                List<Recorded> own = record.stream()
                        .filter(one -> Grouping.PARTITION.of(base, one.job()).equals(partition.name()))
                        .toList();
                addMissing(base, partition, own, edits);
            }
        }
        return inference("Nodes that were never all busy, in " + Phrases.count(edits.size(), "week"), edits);
    }

    private static void addMissing(Snapshot base, Partition partition, List<Recorded> record, List<Edit> edits) {
        int[] nodes = partition.nodes().stream().toArray();
        long each = Math.max(1, base.cluster().total(Resource.CORES, partition.nodes()) / nodes.length);
        NavigableMap<Long, Long> changes = new TreeMap<>();
        Map<Long, Long> waiting = new TreeMap<>();
        for (Recorded one : record) {
            Request request = one.job().request();
            long cores = base.wholeNodes() || request.need().exclusive()
                    ? Math.max(request.minNodes() * each, Times.ceiling(request.cores(), each))
                    : request.cores();
            changes.merge(one.start(), cores, Long::sum);
            changes.merge(one.end(), -cores, Long::sum);
            waiting.merge((one.submit() - base.now()) / WEEK, one.waited(), Long::sum);
        }
        Map<Long, Long> peaks = new HashMap<>();
        long busy = 0;
        for (Map.Entry<Long, Long> change : changes.entrySet()) {
            peaks.merge((change.getKey() - base.now()) / WEEK, busy + Math.max(0, change.getValue()), Math::max);
            busy += change.getValue();
        }
        waiting.forEach((week, waited) -> {
            int used = (int) Math.min(nodes.length, Times.ceiling(peaks.getOrDefault(week, 0L), each) / each);
            if (waited >= LEAST_WAITING && used > 0 && used < nodes.length) {
                long from = base.now() + week * WEEK;
                String hosts =
                        base.cluster().hostList(NodeSet.of(IntStream.of(nodes).skip(used)));
                edits.add(new ReservationEdit.Reserve(
                        "inferred-missing-" + (edits.size() + 1), from, from + WEEK, hosts, true));
            }
        });
    }

    private static Optional<Inference> inference(String what, List<Edit> edits) {
        return edits.isEmpty() ? Optional.empty() : Optional.of(new Inference(what, edits));
    }
}

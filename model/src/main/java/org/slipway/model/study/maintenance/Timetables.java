package org.slipway.model.study.maintenance;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Times;

/** The few timetables that are worth a run: some orders of the racks, and some later starts. */
final class Timetables {
    /** Notice lets the scheduler fill the time before an outage, and may move it to a quieter hour or day. */
    private static final List<Long> NOTICES = List.of(Times.DAY, 12 * Times.HOUR, 2 * Times.DAY);

    private Timetables() {}

    /**
     * Each keeps every constraint, no two are alike, and the most promising come first.
     *
     * @throws BadInputException with what stops the most promising order, if none does
     */
    static List<List<Downtime>> of(Snapshot snapshot, Work asked) {
        Work work = asked.full() ? asked.asOneOutage(snapshot.cluster()) : asked;
        List<Rack> soonestEmpty = sorted(work.racks(), rack -> rack.emptyAt(snapshot));
        long from = work.earliest(snapshot);
        Set<List<Downtime>> found = new LinkedHashSet<>();
        for (List<Rack> order : List.of(soonestEmpty, spread(snapshot.cluster(), soonestEmpty))) {
            tried(snapshot, work, order, from).ifPresent(found::add);
        }
        Optional<List<Downtime>> asListed = tried(snapshot, work, work.racks(), from);
        if (found.isEmpty()) {
            found.add(asListed.orElseGet(() -> Timetable.of(snapshot, work, soonestEmpty, from)));
        }
        long first = found.iterator().next().get(0).start();
        // Steps with no gaps between them keep the widest jobs out for the shortest time.
        long lastEmpty = soonestEmpty.get(soonestEmpty.size() - 1).emptyAt(snapshot);
        long unbroken = lastEmpty - (work.racks().size() - 1) / work.atOnce() * work.length();
        Stream<Long> noticed =
                NOTICES.stream().map(notice -> work.hours().wholeShift(snapshot.timeBase(), first + notice));
        Stream.concat(Stream.of(Work.rounded(snapshot.timeBase(), unbroken)), noticed)
                .filter(start -> start > first)
                .forEach(start -> tried(snapshot, work, soonestEmpty, start).ifPresent(found::add));
        asListed.ifPresent(found::add);
        return List.copyOf(found);
    }

    /** Empty if it breaks a constraint. */
    static Optional<List<Downtime>> tried(Snapshot snapshot, Work work, List<Rack> order, long from) {
        try {
            return Optional.of(Timetable.of(snapshot, work, order, from));
        } catch (BadInputException unmet) {
            return Optional.empty();
        }
    }

    /** Spreads the racks of each set of partitions evenly over the order, so that none has many down together. */
    private static List<Rack> spread(Cluster cluster, List<Rack> racks) {
        Map<List<Boolean>, List<Rack>> alike = racks.stream()
                .collect(Collectors.groupingBy(rack -> cluster.partitions().stream()
                        .map(one -> one.nodes().intersects(rack.nodes()))
                        .toList()));
        Map<Rack, Double> places = new HashMap<>();
        alike.values()
                .forEach(some -> some.forEach(rack -> places.put(rack, (some.indexOf(rack) + 0.5) / some.size())));
        return sorted(racks, rack -> places.getOrDefault(rack, 0.0));
    }

    private static List<Rack> sorted(List<Rack> racks, ToDoubleFunction<Rack> key) {
        Map<Rack, Double> keys = racks.stream().collect(Collectors.toMap(rack -> rack, key::applyAsDouble));
        return racks.stream()
                .sorted(Comparator.comparingDouble(rack -> keys.getOrDefault(rack, 0.0)))
                .toList();
    }
}

package org.slipway.model.io.slurm.tables;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.io.evidence.Stay;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.table.Row;
import org.slipway.model.io.text.Notes;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.TimeBase;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.AdvanceReservation.Flag;
import org.slipway.model.workload.Job;

/** Reads {@code sacctmgr show reservations}, which has a row for each time that one recurred or was changed. */
public final class PastReservations {
    private final Snapshot site;
    private final Notes warnings;
    private final Map<String, List<AdvanceReservation>> byName = new LinkedHashMap<>();
    private final Map<Long, List<AdvanceReservation>> byStart;

    public PastReservations(List<SlurmTable> tables, Snapshot site, Notes warnings) {
        this.site = site;
        this.warnings = warnings;
        tables.forEach(table -> table.forEachRow(this::add));
        byStart = all().stream().collect(Collectors.groupingBy(AdvanceReservation::start));
    }

    public List<AdvanceReservation> all() {
        return byName.values().stream().flatMap(List::stream).toList();
    }

    private void add(Row row) {
        String name = row.text("Name");
        long start = TimeBase.CALENDAR.parse(row.text("TimeStart"));
        long end = TimeBase.CALENDAR.parse(row.text("TimeEnd"));
        if (end < start) {
            warnings.add("Past reservations that end before they begin are left out", name);
        }
        if (end <= Math.max(start, site.now())) {
            return;
        }
        Cluster cluster = site.cluster();
        NodeSet nodes = NodeSet.of(HostList.expand(row.text("NodeName")).stream()
                .mapToInt(cluster::find)
                .filter(node -> node >= 0));
        String cores = SlurmValues.tres(row.text("TRES"), "cpu");
        if (nodes.isEmpty() || (!cores.isEmpty() && SlurmValues.amount(cores) < cluster.total(Resource.CORES, nodes))) {
            warnings.add("Past reservations that are not of whole, listed nodes are left out", name);
            return;
        }
        List<String> words = SlurmValues.list(row.text("Flags").toUpperCase(Locale.ROOT));
        // The record tells which jobs ran in it, and where it stood.
        Set<Flag> flags = Stream.of(Flag.FLEX, Flag.ANY_NODES, Flag.OVERLAP)
                .filter(flag -> words.contains(flag.name()))
                .collect(Collectors.toSet());
        List<AdvanceReservation> rows = byName.computeIfAbsent(name, first -> new ArrayList<>());
        // Exports that overlap repeat a row, and the copy would keep the reservation's own jobs out.
        if (rows.stream()
                .anyMatch(one ->
                        one.start() == start && one.end() == end && one.nodes().equals(nodes))) {
            return;
        }
        rows.add(new AdvanceReservation(name, start, end, nodes, words.contains("MAINT"))
                .renamed(
                        rows.isEmpty() ? name : name + "#" + (rows.size() + 1),
                        new AdvanceReservation.Terms(flags, List.of(), List.of(), List.of())));
    }

    /** In the row of its reservation that it started in, or else waited for; in none if there is no such row. */
    public Stay booked(Stay stay) {
        Job job = stay.job();
        if (job.gates().reservation().isEmpty()) {
            return unnamed(stay);
        }
        long time = stay.started() ? stay.start() : job.submit();
        String name = byName.getOrDefault(job.gates().reservation(), List.of()).stream()
                .filter(one -> one.end() > time)
                .min(Comparator.comparingLong(AdvanceReservation::start))
                .map(AdvanceReservation::name)
                .orElse("");
        if (name.isEmpty() && stay.end() > site.now()) {
            warnings.add(
                    "Jobs of reservations that 'sacctmgr show reservations' does not give run outside them", job.id());
        }
        return stay.of(job.withGates(job.gates().withReservation(name)));
    }

    /** {@code sacct} names no reservation for a job that started in its very first second, but only its jobs get its nodes. */
    private Stay unnamed(Stay stay) {
        List<AdvanceReservation> opening = stay.started() ? byStart.getOrDefault(stay.start(), List.of()) : List.of();
        return opening.stream()
                .filter(one -> one.nodes().intersects(stay.nodes(site.cluster())))
                .findFirst()
                .map(one -> stay.of(stay.job().withGates(stay.job().gates().withReservation(one.name()))))
                .orElse(stay);
    }
}

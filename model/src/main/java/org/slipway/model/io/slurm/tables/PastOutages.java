package org.slipway.model.io.slurm.tables;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.io.evidence.Stay;
import org.slipway.model.io.table.Row;
import org.slipway.model.io.text.Notes;
import org.slipway.model.scenario.Outage;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;

/** Reads {@code sacctmgr show events}: when nodes were out of service. */
public final class PastOutages {
    /** A node is recorded as drained once it has cleaned up after its last job. */
    private static final long CLEANING_UP = Times.MINUTE;

    private record Span(long start, long end) {}

    private record Event(int node, Span span, boolean drained) {}

    private PastOutages() {}

    /** None of them ends a job, since the history already has every run that was lost. */
    public static List<Outage> read(List<SlurmTable> tables, Snapshot site, List<Stay> stays) {
        List<Event> events = new ArrayList<>();
        tables.forEach(table -> table.forEachRow(
                row -> event(row, site.cluster(), table.warnings()).ifPresent(events::add)));
        NodeSet drained = NodeSet.of(events.stream().filter(Event::drained).mapToInt(Event::node));
        Map<Integer, List<Stay>> byNode = staysOn(drained, site.cluster(), stays);
        Map<Span, List<Integer>> together = new LinkedHashMap<>();
        for (Event event : events) {
            long start = event.drained()
                    ? drainedFrom(event.span().start(), byNode.getOrDefault(event.node(), List.of()))
                    : event.span().start();
            Span span = new Span(Math.max(start, site.now()), event.span().end());
            if (span.end() > span.start()) {
                together.computeIfAbsent(span, first -> new ArrayList<>()).add(event.node());
            }
        }
        return together.entrySet().stream()
                .map(one -> new Outage(
                        NodeSet.of(one.getValue().stream().mapToInt(Integer::intValue)),
                        one.getKey().start(),
                        one.getKey().end(),
                        Outage.Kind.DRAINED))
                .toList();
    }

    private static Optional<Event> event(Row row, Cluster cluster, Notes warnings) {
        String name = row.text("NodeName");
        // The cluster's own events name no node, and one that is powered down wakes for a job.
        if (name.isEmpty() || row.text("Reason").startsWith("Powered down")) {
            return Optional.empty();
        }
        int node = cluster.find(name);
        if (node < 0) {
            warnings.add("Events of nodes that are not listed are left out", name);
            return Optional.empty();
        }
        String end = row.text("TimeEnd");
        Span span = new Span(
                TimeBase.CALENDAR.parse(row.text("TimeStart")),
                end.isEmpty() ? Times.FOREVER : TimeBase.CALENDAR.parse(end));
        if (span.end() < span.start()) {
            warnings.add(
                    "Events that end before they begin are left out", row.at().toString());
            return Optional.empty();
        }
        return Optional.of(
                new Event(node, span, row.text("State").toUpperCase(Locale.ROOT).contains("DRAIN")));
    }

    private static Map<Integer, List<Stay>> staysOn(NodeSet nodes, Cluster cluster, List<Stay> stays) {
        Map<Integer, List<Stay>> byNode = new HashMap<>();
        Map<String, NodeSet> known = new HashMap<>();
        for (Stay stay : nodes.isEmpty() ? List.<Stay>of() : stays) {
            if (stay.started() && stay.finished()) {
                known.computeIfAbsent(stay.hosts(), hosts -> stay.nodes(cluster).intersection(nodes))
                        .forEach(node -> byNode.computeIfAbsent(node, first -> new ArrayList<>())
                                .add(stay));
            }
        }
        return byNode;
    }

    /** Slurm does not record the draining, only its end. If a job's end was that, no job started there after the last that did. */
    private static long drainedFrom(long recorded, List<Stay> stays) {
        List<Stay> before =
                stays.stream().filter(stay -> stay.start() < recorded).toList();
        boolean waitedForAJob = before.stream().anyMatch(stay -> stay.end() >= recorded - CLEANING_UP);
        return waitedForAJob ? before.stream().mapToLong(Stay::start).max().orElseThrow() + 1 : recorded;
    }
}

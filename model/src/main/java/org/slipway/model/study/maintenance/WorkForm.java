package org.slipway.model.study.maintenance;

import java.util.List;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;

/**
 * Some maintenance, as it is typed. What is blank sets no limit.
 *
 * @param racks a number of nodes to a rack, or host lists with spaces between them
 * @param atOnce blank for a full outage
 */
public record WorkForm(
        String racks, String atOnce, String length, String hours, String days, String keptUp, String from, String by) {
    /** For some nodes of a cluster, whose {@code usual} racks serve unless others are typed. */
    public Work read(Snapshot snapshot, NodeSet nodes, List<Rack> usual) {
        Cluster cluster = snapshot.cluster();
        NodeSet present = nodes.minus(cluster.where(node -> node.state() == Node.State.REMOVED));
        List<Rack> all =
                racks.isBlank() ? usual : BadInputException.in("the racks", () -> typedRacks(cluster, present));
        return new Work(
                all.stream()
                        .map(rack -> new Rack(rack.name(), rack.nodes().intersection(present)))
                        .toList(),
                atOnce.isBlank() ? Integer.MAX_VALUE : number("the racks at a time", atOnce),
                BadInputException.in("the length", () -> Durations.parse(length, Times.MINUTE)),
                WorkingHours.parse(hours, days),
                keptUp.isBlank()
                        ? 0
                        : number("the share to keep up", keptUp.strip().replaceFirst("%$", "")),
                time("the earliest start", from, snapshot),
                time("the deadline", by, snapshot));
    }

    private List<Rack> typedRacks(Cluster cluster, NodeSet nodes) {
        if (racks.strip().matches("\\d{1,9}")) {
            return Rack.ofSize(cluster, nodes, Integer.parseInt(racks.strip()));
        }
        List<Rack> typed = Stream.of(racks.strip().split("\\s+"))
                .map(hosts -> new Rack(hosts, cluster.someNamed(hosts)))
                .toList();
        NodeSet forgotten = nodes.minus(Rack.nodesOf(typed));
        if (!forgotten.isEmpty()) {
            throw new BadInputException(
                    "none has " + cluster.hostList(forgotten) + "; add a rack, or take fewer nodes down");
        }
        return typed;
    }

    private static int number(String what, String text) {
        if (!text.strip().matches("\\d{1,9}")) {
            throw new BadInputException(what, "'" + text + "' is not a whole number");
        }
        return Integer.parseInt(text.strip());
    }

    private static long time(String what, String text, Snapshot snapshot) {
        return text.isBlank()
                ? Times.NONE
                : BadInputException.in(what, () -> snapshot.timeBase().parse(text, snapshot.now()));
    }
}

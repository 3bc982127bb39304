package org.slipway.model.scenario;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.message.BadInputException;
import org.slipway.model.workload.Job;

/**
 * A stretch of a run between edits. Jobs and nodes keep their places in their lists from one to the next.
 *
 * @param edits those that are made at its beginning; none for the first
 * @param scenario all the edits so far, as if they had been made at once
 * @param snapshot that scenario's, with the nodes that are still to be added standing in it as removed ones
 */
public record Period(long from, List<Edit> edits, Scenario scenario, Snapshot snapshot) {
    /** How many of the nodes are there yet. */
    public int nodesSoFar() {
        return scenario.edited().cluster().size();
    }

    /** Those of a scenario with no timed edits, and then of the timed ones among some. */
    static List<Period> of(Scenario first, List<Edit> all) {
        long now = first.edited().now();
        List<Period> periods = new ArrayList<>(List.of(new Period(now, List.of(), first, first.edited())));
        Set<String> ids = first.edited().jobs().stream().map(Job::id).collect(Collectors.toCollection(HashSet::new));
        Map<Long, List<Edit>> byTime = new TreeMap<>();
        for (Edit edit : all) {
            if (!(edit instanceof Edit.At at)) {
                continue;
            }
            byTime.computeIfAbsent(at.time(), time -> new ArrayList<>()).add(at.edit());
            if (at.edit() instanceof QueueEdit.Submit submit
                    && !ids.add(submit.job().id())) {
                throw new BadInputException(
                        "there is already a job " + submit.job().id());
            }
        }
        byTime.forEach((time, edits) -> {
            Scenario next = periods.get(periods.size() - 1).scenario().goingOnWith(edits, time);
            periods.add(new Period(time, edits, next, next.edited()));
        });
        Cluster last = periods.get(periods.size() - 1).snapshot().cluster();
        return periods.stream()
                .map(one -> new Period(one.from, one.edits, one.scenario, widened(one.snapshot, last)))
                .toList();
    }

    private static Snapshot widened(Snapshot snapshot, Cluster last) {
        Cluster own = snapshot.cluster();
        NodeSet added = last.all().minus(own.all());
        if (added.isEmpty()) {
            return snapshot;
        }
        Stream<Node> toCome =
                added.stream().mapToObj(node -> last.node(node).withState(Node.State.REMOVED, "It is added later."));
        List<Partition> partitions = own.partitions().stream()
                .map(one -> one.on(one.nodes()
                        .union(last.partitionNamed(one.name()).nodes().intersection(added))))
                .toList();
        return snapshot.grownTo(
                own.with(Stream.concat(own.nodes().stream(), toCome).toList(), partitions)
                        .withNetwork(last.network()));
    }
}

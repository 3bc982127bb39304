package org.slipway.model.io.evidence;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.io.text.Notes;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Request;

/** Puts the jobs that were under way when a replay begins back on their nodes. */
final class WarmStart {
    private final Snapshot site;
    private final Notes warnings;
    private final Resources[] free;

    private WarmStart(Snapshot site, Notes warnings) {
        this.site = site;
        this.warnings = warnings;
        free = site.cluster().nodes().stream().map(Node::size).toArray(Resources[]::new);
    }

    /** The stays that are not over at the site's time, in the same order. */
    static List<Stay> of(List<Stay> stays, Snapshot site, Notes warnings) {
        List<Stay> left = new ArrayList<>(
                stays.stream().filter(stay -> stay.end() > site.now()).toList());
        WarmStart machine = new WarmStart(site, warnings);
        // How a job was spread over several nodes is not recorded, so those come last and take the room that is left.
        List<Integer> underWay = IntStream.range(0, left.size())
                .filter(i -> left.get(i).started() && left.get(i).start() < site.now())
                .boxed()
                .sorted(Comparator.comparingInt(
                        i -> left.get(i).nodes(site.cluster()).size()))
                .toList();
        underWay.forEach(i -> left.set(i, machine.placed(left.get(i))));
        return left;
    }

    private Stay placed(Stay stay) {
        Job job = stay.job();
        NodeSet nodes = stay.nodes(site.cluster());
        Optional<Allocation> held = nodes.isEmpty() ? Optional.empty() : allocation(job.request(), nodes);
        if (held.isEmpty()) {
            warnings.add(
                    "Jobs that were running when the replay begins, on nodes that are unknown or full, queue for the rest of their time",
                    job.id());
            Job rest = job.withRunTime(stay.finished() ? stay.end() - site.now() : Times.NONE);
            return new Stay(rest, -1, "", 0);
        }
        nodes.forEach(node -> free[node] = free[node].minus(held.get().on(node)));
        return stay.of(job.withRunning(new Job.Running(stay.start(), stay.start() + job.limit(), held.get(), false)));
    }

    private Optional<Allocation> allocation(Request request, NodeSet nodes) {
        Cluster cluster = site.cluster();
        if (site.wholeNodes() || request.need().exclusive()) {
            boolean idle = nodes.stream()
                    .allMatch(node -> free[node].equals(cluster.node(node).size()));
            return idle ? Optional.of(Allocation.whole(nodes, cluster)) : Optional.empty();
        }
        int[] tightestFirst = nodes.stream()
                .boxed()
                .sorted(Comparator.comparingLong(node -> room(request, node)))
                .mapToInt(Integer::intValue)
                .toArray();
        Map<Integer, Resources> shares = new HashMap<>();
        int wanted = request.cores();
        for (int i = 0; i < tightestFirst.length; i++) {
            int node = tightestFirst[i];
            int cores = (int) Math.min(room(request, node), wanted / (tightestFirst.length - i));
            if (cores < 1) {
                return Optional.empty();
            }
            shares.put(node, request.need().shareFor(cores, cluster.node(node).size()));
            wanted -= cores;
        }
        return wanted > 0
                ? Optional.empty()
                : Optional.of(Allocation.of(nodes, node -> Objects.requireNonNull(shares.get(node))));
    }

    /** The cores that a node can still give, with the memory that goes with them. */
    private long room(Request request, int node) {
        long each = request.need().perCore().memoryMb();
        boolean counted = each > 0 && site.cluster().node(node).size().memoryMb() > 0;
        return request.need().perNode().gpus() > free[node].gpus()
                ? 0
                : Math.min(free[node].cores(), counted ? free[node].memoryMb() / each : Long.MAX_VALUE);
    }
}

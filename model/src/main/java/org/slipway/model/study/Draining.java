package org.slipway.model.study;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Outage;
import org.slipway.model.scenario.Period;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Job;

/**
 * What stands idle because nodes are being emptied, to the minute. Before a maintenance, that is while a job of their
 * partition waits that would run into it; on a drained node, until its last job ends. The stop itself is not counted.
 */
final class Draining {
    /** Nodes that drain in the same minutes of the run. */
    private record Group(NodeSet nodes, BitSet minutes) {}

    private final Run run;
    private final long until;
    private List<Group> groups;

    private Draining(Run run, long until, NodeSet nodes) {
        this.run = run;
        this.until = until;
        groups = List.of(new Group(nodes, new BitSet()));
    }

    static LostHours lost(Run run, long until, NodeSet nodes) {
        if (nodes.isEmpty()) {
            return LostHours.NONE;
        }
        Draining draining = new Draining(run, until, nodes);
        Snapshot last = run.scenario().periodAt(until).snapshot();
        List<AdvanceReservation> stops = last.occurrences().stream()
                .filter(one -> one.maintenance() && one.fixed() && one.end() > run.begin() && one.start() <= until)
                .toList();
        stops.forEach(stop -> draining.before(stop, last));
        draining.drained();
        stops.forEach(stop -> draining.mark(
                stop.nodes(), own -> own.clear(draining.minute(stop.start()), draining.minute(stop.end()))));
        return draining.groups.stream()
                .filter(group -> !group.minutes().isEmpty())
                .map(group -> draining.idle(group, last.cluster()))
                .reduce(LostHours.NONE, LostHours::plus);
    }

    private int minute(long time) {
        return (int) ((Math.max(run.begin(), Math.min(until, time)) - run.begin()) / Times.MINUTE);
    }

    private void mark(NodeSet nodes, Consumer<BitSet> change) {
        List<Group> split = new ArrayList<>();
        for (Group group : groups) {
            if (!group.nodes().intersects(nodes)) {
                split.add(group);
                continue;
            }
            BitSet changed = (BitSet) group.minutes().clone();
            change.accept(changed);
            split.add(new Group(group.nodes().intersection(nodes), changed));
            split.add(new Group(group.nodes().minus(nodes), group.minutes()));
        }
        groups = split.stream().filter(group -> !group.nodes().isEmpty()).toList();
    }

    private void before(AdvanceReservation stop, Snapshot site) {
        Map<String, BitSet> blocked = new TreeMap<>();
        for (int task = 0; task < run.tasks().count(); task++) {
            Job job = run.tasks().recordOf(task);
            long from = Math.max(Math.max(job.submit(), job.gates().begin()), stop.start() - job.limit());
            long to = Math.min(run.start(task), stop.start());
            if (run.start(task) != Times.NONE
                    && from < to
                    && job.gates().reservation().isEmpty()) {
                site.partitionsOf(job)
                        .forEach(partition -> blocked.computeIfAbsent(partition.name(), name -> new BitSet())
                                .set(minute(from), minute(to)));
            }
        }
        blocked.forEach((name, minutes) ->
                mark(site.cluster().partitionNamed(name).nodes().intersection(stop.nodes()), own -> own.or(minutes)));
        mark(site.cluster().all().minus(site.cluster().up()), BitSet::clear);
    }

    private void drained() {
        NodeSet already = NodeSet.EMPTY;
        for (Period period : run.scenario().periods()) {
            NodeSet nodes = period.snapshot().cluster().where(node -> node.state() == Node.State.DRAINED);
            long resumed = run.scenario().periods().stream()
                    .filter(later -> later.from() > period.from()
                            && later.snapshot().cluster().up().intersects(nodes))
                    .mapToLong(Period::from)
                    .findFirst()
                    .orElse(until);
            emptying(nodes.minus(already), period.from(), resumed);
            already = nodes;
        }
        run.scenario().periodAt(until).snapshot().outages().stream()
                .filter(outage -> outage.kind() == Outage.Kind.DRAINED || outage.kind() == Outage.Kind.REBOOTING)
                .forEach(outage -> emptying(outage.nodes(), outage.start(), outage.end()));
    }

    private void emptying(NodeSet nodes, long from, long to) {
        for (int task = 0; !nodes.isEmpty() && task < run.tasks().count(); task++) {
            if (run.start(task) != Times.NONE && run.start(task) <= from && run.end(task) > from) {
                int end = minute(Math.min(to, run.end(task)));
                NodeSet own = run.allocation(task).nodes().intersection(nodes);
                if (!own.isEmpty()) {
                    mark(own, minutes -> minutes.set(Math.min(minute(from), end), end));
                }
            }
        }
    }

    private LostHours idle(Group group, Cluster cluster) {
        BitSet minutes = group.minutes();
        long first = run.begin() + minutes.nextSetBit(0) * Times.MINUTE;
        long last = run.begin() + minutes.length() * Times.MINUTE;
        double cores = (double) cluster.total(Resource.CORES, group.nodes()) * minutes.cardinality();
        double gpus = (double) cluster.total(Resource.GPUS, group.nodes()) * minutes.cardinality();
        for (int task = 0; task < run.tasks().count(); task++) {
            boolean meets = run.start(task) != Times.NONE && run.start(task) < last && run.end(task) > first;
            if (meets && run.allocation(task).nodes().intersects(group.nodes())) {
                double held = minutes.get(minute(run.start(task)), minute(run.end(task)))
                        .cardinality();
                cores -= held * run.allocation(task).total(Resource.CORES, group.nodes());
                gpus -= held * run.allocation(task).total(Resource.GPUS, group.nodes());
            }
        }
        return LostHours.of(cores * Times.MINUTE, gpus * Times.MINUTE, cluster, group.nodes());
    }
}

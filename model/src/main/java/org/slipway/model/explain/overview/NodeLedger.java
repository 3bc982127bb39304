package org.slipway.model.explain.overview;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Kinds;
import org.slipway.model.explain.NodeUse;
import org.slipway.model.explain.idle.IdleMeter;
import org.slipway.model.explain.idle.Idleness;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.Resource;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.workload.Allocation;

/** What is busy, starting and idle on each node, so that any set of nodes can be added up with none counted twice. */
final class NodeLedger {
    /** Fractions of GPUs do not add up exactly. */
    private static final double ROUNDING = 1e-6;

    /** Amounts of one kind, by node. */
    private static final class Column {
        final double[] busy;
        final double[] starting;
        final Map<Idleness, double[]> idle = new EnumMap<>(Idleness.class);

        Column(int nodes) {
            busy = new double[nodes];
            starting = new double[nodes];
        }

        double[] idle(Idleness why) {
            return idle.computeIfAbsent(why, none -> new double[busy.length]);
        }
    }

    private final Cluster cluster;
    private final Map<Resource, Column> columns = new LinkedHashMap<>();

    NodeLedger(Run run, Plan plan) {
        cluster = run.clusterAt(plan.at());
        // Where memory is not counted, jobs can hold more of it than there is.
        boolean memory = !run.snapshot().wholeNodes() && run.snapshot().policy().get(Settings.TRACK_MEMORY);
        Kinds.of(cluster, cluster.all()).stream()
                .filter(kind -> memory || kind != Resource.MEMORY)
                .forEach(kind -> columns.put(kind, new Column(cluster.size())));
        plan.running().forEach(slot -> hold(slot, column -> column.busy));
        plan.slots().filter(slot -> slot.start() <= plan.at()).forEach(slot -> hold(slot, column -> column.starting));
        IdleMeter.countAt(run, plan, (node, kind, why, amount) -> {
            Column column = columns.get(kind);
            if (column != null) {
                column.idle(why)[node] += amount;
            }
        });
        strandUnderSuspended(plan);
    }

    private void hold(Plan.Slot slot, Function<Column, double[]> amounts) {
        columns.forEach((kind, column) -> {
            if (kind == Resource.CORES && slot.tenure().suspended()) {
                return;
            }
            double[] held = amounts.apply(column);
            for (Allocation.Share share : slot.allocation().shares()) {
                share.nodes().forEach(node -> held[node] += NodeUse.taken(share, kind, cluster.node(node)));
            }
        });
    }

    /** A suspended job does not use its cores, and yet they are not free for any job. */
    private void strandUnderSuspended(Plan plan) {
        Column cores = requireNonNull(columns.get(Resource.CORES));
        NodeSet.unionOf(plan.running().stream()
                        .filter(slot -> slot.tenure().suspended())
                        .map(Plan.Slot::nodes))
                .forEach(node -> {
                    double idle = cores.idle.values().stream()
                            .mapToDouble(amounts -> amounts[node])
                            .sum();
                    double rest = cluster.node(node).size().cores() - cores.busy[node] - cores.starting[node] - idle;
                    cores.idle(Idleness.STRANDED)[node] += Math.max(0, rest);
                });
    }

    List<ResourceUse> on(NodeSet nodes) {
        return Kinds.of(cluster, nodes).stream()
                .filter(columns::containsKey)
                .map(kind -> use(kind, nodes))
                .toList();
    }

    /** A node is at most full, however many jobs share its cores. */
    private ResourceUse use(Resource kind, NodeSet nodes) {
        Column column = requireNonNull(columns.get(kind));
        IntToDoubleFunction size = node -> (double) cluster.node(node).size().get(kind);
        double busy = nodes.stream()
                .mapToDouble(node -> Math.min(size.applyAsDouble(node), column.busy[node]))
                .sum();
        double taken = nodes.stream()
                .mapToDouble(node -> Math.min(size.applyAsDouble(node), column.busy[node] + column.starting[node]))
                .sum();
        List<ResourceUse.Idle> idle = column.idle.entrySet().stream()
                .map(cause -> idle(cause.getKey(), cause.getValue(), nodes))
                .filter(cause -> !cause.nodes().isEmpty())
                .sorted(Comparator.comparingDouble(cause -> -cause.amount()))
                .toList();
        return new ResourceUse(kind, cluster.total(kind, nodes), busy, taken - busy, idle);
    }

    private static ResourceUse.Idle idle(Idleness why, double[] amounts, NodeSet nodes) {
        NodeSet where = NodeSet.of(nodes.stream().filter(node -> amounts[node] > ROUNDING));
        return new ResourceUse.Idle(
                why, where.stream().mapToDouble(node -> amounts[node]).sum(), where);
    }
}

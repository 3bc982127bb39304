package org.slipway.views.machine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Partition;
import org.slipway.model.explain.Kinds;
import org.slipway.model.message.Phrases;
import org.slipway.model.resource.Memory;
import org.slipway.model.resource.Resource;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.machine.NodeState;
import org.slipway.views.drawing.machine.NodeStates;

/**
 * A column of the table of nodes. Its cells are worked out only when they are shown.
 *
 * @param key what the column is sorted by, where that is not its text
 */
record NodeColumn(
        String title,
        double width,
        IntFunction<String> text,
        @Nullable IntToLongFunction key) {
    static final String NODE = "Node";
    static final String STATE = "State";
    static final String FREE = "Free ";

    /** Those that say something of this machine. */
    static List<NodeColumn> of(NodeStates states) {
        Moment moment = states.moment();
        Cluster cluster = moment.cluster();
        List<NodeColumn> columns = new ArrayList<>();
        List<NodeState> worstLast = List.of(NodeState.values());
        int longest = cluster.nodes().stream()
                .mapToInt(node -> node.name().length())
                .max()
                .orElse(0);
        columns.add(new NodeColumn(
                NODE,
                Math.max(76, 24 + 8.0 * longest),
                node -> cluster.node(node).name(),
                node -> node));
        columns.add(new NodeColumn(
                STATE, 84, node -> states.state(node).word(), node -> -worstLast.indexOf(states.state(node))));
        int note = cluster.nodes().stream()
                .mapToInt(node -> node.note().length())
                .max()
                .orElse(0);
        if (note > 0 || moment.reservations().stream().anyMatch(one -> isActive(one, moment))) {
            columns.add(new NodeColumn(
                    "Reason", Math.max(170, Math.min(340, 20 + 7.0 * note)), node -> reason(moment, node), null));
        }
        if (cluster.partitions().size() > 1) {
            columns.add(new NodeColumn("Partitions", 110, node -> partitions(cluster, node), null));
        }
        for (Resource kind : Kinds.of(cluster, cluster.all())) {
            String title = FREE + kind.plural();
            double width = Math.max(kind == Resource.MEMORY ? 150 : 110, 40 + 8.0 * title.length());
            columns.add(
                    new NodeColumn(title, width, node -> free(states, node, kind), node -> -states.free(node, kind)));
        }
        columns.add(new NodeColumn("Empty by", 140, node -> emptyBy(states, node), states::freeAt));
        columns.add(new NodeColumn(
                "Jobs",
                190,
                node -> jobs(states, node),
                node -> -states.tasks(node).size()));
        if (cluster.nodes().stream().anyMatch(node -> !node.features().isEmpty())) {
            columns.add(new NodeColumn(
                    "Features",
                    130,
                    node -> String.join(", ", cluster.node(node).features()),
                    null));
        }
        return columns;
    }

    private static boolean isActive(AdvanceReservation reservation, Moment moment) {
        return reservation.overlaps(moment.at(), moment.at() + 1);
    }

    private static String reason(Moment moment, int node) {
        String note = moment.cluster().node(node).note();
        return !note.isEmpty()
                ? note
                : moment.reservations().stream()
                        .filter(one -> isActive(one, moment) && one.nodes().contains(node))
                        .map(one -> "reservation " + one.name())
                        .collect(Collectors.joining(", "));
    }

    private static String partitions(Cluster cluster, int node) {
        return cluster.partitions().stream()
                .filter(one -> one.nodes().contains(node))
                .map(Partition::name)
                .collect(Collectors.joining(", "));
    }

    private static String free(NodeStates states, int node, Resource kind) {
        long size = states.moment().cluster().node(node).size().get(kind);
        LongFunction<String> amount = kind == Resource.MEMORY ? Memory::brief : Phrases::count;
        long free = states.free(node, kind);
        return size == 0 ? "" : (free == 0 ? "0" : amount.apply(free)) + " of " + amount.apply(size);
    }

    private static String emptyBy(NodeStates states, int node) {
        long time = states.freeAt(node);
        if (states.state(node).outOfService()) {
            return "";
        }
        if (time >= Times.FOREVER) {
            return "no limit";
        }
        return time == states.moment().at() ? "now" : states.moment().timeBase().brief(time);
    }

    private static String jobs(NodeStates states, int node) {
        List<Plan.Slot> tasks = states.tasks(node);
        if (tasks.size() != 1) {
            return tasks.isEmpty() ? "" : Phrases.count(tasks.size(), "job");
        }
        String user = states.moment().job(tasks.get(0).job()).owner().user();
        return states.moment().run().tasks().id(tasks.get(0).task()) + (user.isEmpty() ? "" : " (" + user + ")");
    }

    /** The most telling come first: the worst state, the most that is free, a text before none. */
    Comparator<Integer> order(int[] nodes, int size) {
        if (key != null) {
            long[] keys = new long[size];
            for (int node : nodes) {
                keys[node] = key.applyAsLong(node);
            }
            return Comparator.comparingLong(node -> keys[node]);
        }
        String[] texts = new String[size];
        for (int node : nodes) {
            texts[node] = text.apply(node);
        }
        return Comparator.<Integer, Boolean>comparing(node -> texts[node].isEmpty())
                .thenComparing(node -> texts[node]);
    }
}

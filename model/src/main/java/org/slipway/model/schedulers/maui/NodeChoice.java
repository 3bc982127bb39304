package org.slipway.model.schedulers.maui;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.policy.NodeOrder;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.NodeSpace;
import org.slipway.model.resource.Resources;
import org.slipway.model.sched.availability.SearchContext;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.Interiors;
import org.slipway.model.sched.placement.NodeLoad;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.sched.placement.Offer;
import org.slipway.model.workload.Allocation;

/** Picks among nodes that have room, by {@code NODEALLOCATIONPOLICY} ({@code MJobAllocMNL}). */
record NodeChoice(SearchContext context) {
    /**
     * Nodes that are alike, and have room for the job.
     *
     * @param attracts whether a reservation on them admits the job, which then takes them before any others
     * @param freeUntil counts only for a start now, and is otherwise the same for all
     */
    record Option(Ledger.Stretch nodes, int room, boolean attracts, long freeUntil) {}

    /** The options are in the order of the nodes. */
    @Nullable
    Allocation allocate(Demand demand, List<Option> options, NodeLoad load, long start, long end, long now) {
        long room = options.stream()
                .mapToLong(option -> (long) option.room() * option.nodes().size())
                .sum();
        if (room < demand.cores()) {
            return null;
        }
        NodeOrder order = context.policy().get(Settings.NODE_ORDER);
        boolean fromTheEnd = (order == NodeOrder.SMALLEST || order == NodeOrder.TIGHTEST)
                && !context.policy().placesByTopology(context.hardware().cluster())
                && !demand.request().grows();
        Interiors interiors = interiors(options, start, end);
        Allocation first = fromTheEnd
                ? context.allocate(demand, firstEnough(demand, ordered(options, order), load, interiors), now)
                : null;
        // Those may be of no use to a job that names nodes, counts features or wants few nodes.
        return first != null ? first : context.allocate(demand, all(options, load, interiors), now);
    }

    private List<Option> ordered(List<Option> options, NodeOrder order) {
        Hardware hardware = context.hardware();
        ToLongFunction<Option> key = order == NodeOrder.SMALLEST
                ? option ->
                        NodeAllocation.memoryClass(hardware.size(option.nodes().from()))
                : option -> -option.freeUntil();
        return options.stream()
                .sorted(Comparator.<Option, Boolean>comparing(option -> !option.attracts())
                        .thenComparingInt(
                                option -> hardware.weight(option.nodes().from()))
                        .thenComparingLong(key)
                        .thenComparingInt(option -> -option.nodes().from()))
                .toList();
    }

    /** Each node gives all that the job may use of it, and the last one picked gives the rest. */
    private Offer firstEnough(Demand demand, List<Option> ordered, NodeLoad load, Interiors interiors) {
        NodeMask nodes = new NodeMask(context.hardware().nodes());
        NavigableMap<Integer, Integer> rooms = new TreeMap<>();
        long wanted = demand.cores();
        int taken = 0;
        for (Option option : ordered) {
            long count = Math.min(
                    option.nodes().size(), Math.max(demand.minNodes() - taken, -Math.floorDiv(-wanted, option.room())));
            if (count <= 0) {
                break;
            }
            int last = option.nodes().to() - (int) count;
            nodes.add(NodeSet.range(last, option.nodes().to()));
            taken += (int) count;
            wanted -= count * option.room();
            if (count > 1) {
                rooms.put(last + 1, option.room());
            }
            rooms.put(last, wanted < 0 ? (int) Math.max(demand.leastUseful(), option.room() + wanted) : option.room());
        }
        return new Offer(nodes, node -> requireNonNull(rooms.floorEntry(node)).getValue(), 0, load, interiors);
    }

    private Offer all(List<Option> options, NodeLoad load, Interiors interiors) {
        NodeMask nodes = new NodeMask(context.hardware().nodes());
        options.forEach(option ->
                nodes.add(NodeSet.range(option.nodes().from(), option.nodes().to())));
        return new Offer(nodes, node -> of(node, options).room(), 0, load, interiors);
    }

    private static Option of(int node, List<Option> options) {
        int low = 0;
        for (int high = options.size() - 1; low < high; ) {
            int middle = (low + high) >>> 1;
            if (options.get(middle).nodes().to() <= node) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return options.get(low);
    }

    /** What stays free of each node for the job's time. */
    private Interiors interiors(List<Option> options, long start, long end) {
        return node -> {
            Resources size = context.hardware().size(node);
            List<Ledger.Held> held = of(node, options).nodes().held();
            List<Resources> states = Stream.concat(
                            Stream.of(start), held.stream().map(Ledger.Held::start))
                    .filter(time -> start <= time && time < end)
                    .map(time -> Ledger.free(size, held, time))
                    .toList();
            Resources least = Resources.of(
                    size.kinds(),
                    kind -> states.stream()
                            .mapToLong(free -> free.get(kind))
                            .min()
                            .orElse(0));
            return NodeSpace.withFree(size, context.hardware().layout(node), least);
        };
    }
}

package org.slipway.model.schedulers.pbspro;

import java.util.Comparator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.slipway.model.policy.Policy;
import org.slipway.model.resource.Resources;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.OrderedPlacement;
import org.slipway.model.sched.placement.Placement;

/** The order of {@code node_sort_key}. A vnode of higher priority is a lighter node, and ties keep the server's order. */
final class VnodeOrder {
    private VnodeOrder() {}

    /** On an empty machine. */
    static int[] of(Hardware hardware, Policy policy) {
        Comparator<Integer> keys = comparator(hardware, policy, node -> Resources.NONE);
        return IntStream.range(0, hardware.nodes())
                .boxed()
                .sorted(keys)
                .mapToInt(node -> node)
                .toArray();
    }

    static Comparator<Integer> comparator(Hardware hardware, Policy policy, IntFunction<Resources> assigned) {
        return policy.get(PbsProSettings.NODE_KEYS)
                .comparator((node, key) -> key.name().equals("sort_priority")
                        ? -hardware.weight(node)
                        : ResourceNames.kind(key.name())
                                .map(kind -> amount(
                                        key,
                                        hardware.size(node).get(kind),
                                        assigned.apply(node).get(kind)))
                                .orElse(0L)
                                .doubleValue());
    }

    private static long amount(SortKeys.Key key, long total, long assigned) {
        return switch (key.amount()) {
            case TOTAL -> total;
            case ASSIGNED -> assigned;
            case UNUSED -> total - assigned;
        };
    }

    /** For jobs that do not ask in chunks. */
    static Placement placement(Hardware hardware, Policy policy) {
        int[] order = of(hardware, policy);
        int[] places = new int[order.length];
        IntStream.range(0, order.length).forEach(place -> places[order[place]] = place);
        return new OrderedPlacement((nodes, offer) -> OrderedPlacement.sorted(nodes, node -> places[node]));
    }
}

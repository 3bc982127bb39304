package org.slipway.model.schedulers.pbspro;

import java.util.Comparator;
import java.util.stream.IntStream;
import org.slipway.model.policy.Policy;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.OrderedPlacement;
import org.slipway.model.sched.placement.Placement;

/** The order of {@code node_sort_key}. A vnode of higher priority is a lighter node, and ties keep the server's order. */
final class VnodeOrder {
    private VnodeOrder() {}

    static int[] of(Hardware hardware, Policy policy) {
        Comparator<Integer> keys = policy.get(PbsProSettings.NODE_KEYS)
                .comparator((node, name) -> name.equals("sort_priority")
                        ? -hardware.weight(node)
                        : ResourceNames.kind(name)
                                .map(hardware.size(node)::get)
                                .orElse(0L)
                                .doubleValue());
        return IntStream.range(0, hardware.nodes())
                .boxed()
                .sorted(keys)
                .mapToInt(node -> node)
                .toArray();
    }

    /** For jobs that do not ask in chunks. */
    static Placement placement(Hardware hardware, Policy policy) {
        int[] order = of(hardware, policy);
        int[] places = new int[order.length];
        IntStream.range(0, order.length).forEach(place -> places[order[place]] = place);
        return new OrderedPlacement((nodes, offer) -> OrderedPlacement.sorted(nodes, node -> places[node]));
    }
}

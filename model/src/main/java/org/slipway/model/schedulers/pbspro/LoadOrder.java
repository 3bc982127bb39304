package org.slipway.model.schedulers.pbspro;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.policy.Policy;
import org.slipway.model.resource.Resources;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.workload.Allocation;

/**
 * The vnodes in the order of keys on what is assigned or unused. PBS sorts them again when a job starts, but not when
 * one ends or a reservation begins, so the order can be out of date. Ties go by the server's order.
 */
final class LoadOrder {
    private final Hardware hardware;
    private final Policy policy;
    private final List<Integer> order;
    private final Resources[] assigned;

    private LoadOrder(Hardware hardware, Policy policy, List<Integer> order, Resources[] assigned) {
        this.hardware = hardware;
        this.policy = policy;
        this.order = new ArrayList<>(order);
        this.assigned = assigned.clone();
    }

    /** As a cycle finds them. */
    static LoadOrder of(Hardware hardware, Policy policy, Stream<Allocation> running) {
        Resources[] none = new Resources[hardware.nodes()];
        Arrays.fill(none, Resources.NONE);
        LoadOrder loaded = new LoadOrder(
                hardware, policy, IntStream.range(0, none.length).boxed().toList(), none);
        running.forEach(taken -> loaded.change(taken, 1));
        return loaded.sort();
    }

    LoadOrder copy() {
        return new LoadOrder(hardware, policy, order, assigned);
    }

    void started(Allocation taken) {
        change(taken, 1);
        sort();
    }

    /** Assigns ({@code sign} 1) or takes back (-1), and leaves the order as it is. */
    void change(Allocation taken, int sign) {
        taken.nodes()
                .forEach(node -> assigned[node] = Resources.of(
                        hardware.size(node).kinds(),
                        kind -> Math.max(
                                0,
                                assigned[node].get(kind) + sign * taken.on(node).get(kind))));
    }

    LoadOrder sort() {
        order.sort(VnodeOrder.comparator(hardware, policy, node -> assigned[node])
                .thenComparing(Comparator.naturalOrder()));
        return this;
    }

    IntStream within(NodeSet nodes) {
        return order.stream().mapToInt(node -> node).filter(nodes::contains);
    }
}

package org.slipway.model.schedulers.maui;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.resource.Resources;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.SearchContext;
import org.slipway.model.sched.availability.Tenancy;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.workload.Allocation;

/** What running jobs and job reservations hold of each node. Neighbours that are alike are kept as one stretch. */
final class Ledger {
    /** What one booking holds of one node. */
    record Held(long start, long end, Resources share, Tenancy tenancy) {}

    /** The nodes from one index up to another, which are alike in size, in reservations and in what is held of them. */
    record Stretch(int from, int to, List<Held> held) {
        int size() {
            return to - from;
        }
    }

    /** By the first node of each stretch. A last entry marks the end. */
    private final NavigableMap<Integer, List<Held>> stretches = new TreeMap<>();

    /** Where a stretch begins whatever is held. */
    private final BitSet borders = new BitSet();

    /** For the slow twin, every node is a stretch of its own. */
    Ledger(SearchContext context, boolean plain) {
        Hardware hardware = context.hardware();
        borders.set(0);
        borders.set(hardware.nodes());
        for (int node = 1; node < hardware.nodes(); node++) {
            borders.set(
                    node,
                    plain
                            || !hardware.size(node).equals(hardware.size(node - 1))
                            || !hardware.layout(node).equals(hardware.layout(node - 1))
                            || hardware.weight(node) != hardware.weight(node - 1));
        }
        context.reservations().forEach(reservation -> border(reservation.nodes()));
        context.reboots().forEach(reboot -> border(reboot.nodes()));
        borders.stream().forEach(node -> stretches.put(node, List.of()));
    }

    private void border(NodeSet nodes) {
        for (int range = 0; range < nodes.rangeCount(); range++) {
            borders.set(nodes.from(range));
            borders.set(nodes.to(range));
        }
    }

    void add(Booking booking) {
        change(booking, List::add);
    }

    void remove(Booking booking) {
        change(booking, List::remove);
    }

    private void change(Booking booking, BiConsumer<List<Held>, Held> edit) {
        for (Allocation.Share share : booking.allocation().shares()) {
            Held held = new Held(booking.start(), booking.end(), share.each(), booking.tenancy());
            for (int range = 0; range < share.nodes().rangeCount(); range++) {
                int from = share.nodes().from(range);
                int to = share.nodes().to(range);
                stretches.put(to, on(to));
                stretches.put(from, on(from));
                stretches.subMap(from, to).replaceAll((first, before) -> {
                    List<Held> after = new ArrayList<>(before);
                    edit.accept(after, held);
                    return after;
                });
                join(from);
                join(to);
            }
        }
    }

    private void join(int node) {
        if (!borders.get(node) && on(node).equals(on(node - 1))) {
            stretches.remove(node);
        }
    }

    List<Held> on(int node) {
        return requireNonNull(stretches.floorEntry(node)).getValue();
    }

    /** In the order of the nodes. */
    List<Stretch> within(NodeSet nodes) {
        List<Stretch> found = new ArrayList<>();
        for (int range = 0; range < nodes.rangeCount(); range++) {
            int from = nodes.from(range);
            List<Held> held = on(from);
            for (Map.Entry<Integer, List<Held>> next :
                    stretches.subMap(from, false, nodes.to(range), false).entrySet()) {
                found.add(new Stretch(from, next.getKey(), held));
                from = next.getKey();
                held = next.getValue();
            }
            found.add(new Stretch(from, nodes.to(range), held));
        }
        return found;
    }

    /** What is left of a node at a time. */
    static Resources free(Resources size, List<Held> held, long time) {
        Resources free = size;
        for (Held one : held) {
            free = one.start() <= time && time < one.end() ? free.minus(one.share()) : free;
        }
        return free;
    }
}

package org.slipway.model.sched.availability;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.time.Times;

/** Some bookings by node, for keeping users and labels apart. */
public final class Tenants {
    private final Map<Integer, List<Booking>> byNode = new HashMap<>();
    private final boolean kept;

    /** Where no job keeps another away, nothing need be {@code kept}. */
    public Tenants(boolean kept) {
        this.kept = kept;
    }

    public void add(Booking booking) {
        if (kept) {
            booking.allocation()
                    .nodes()
                    .forEach(node -> byNode.computeIfAbsent(node, none -> new ArrayList<>())
                            .add(booking));
        }
    }

    public void remove(Booking booking) {
        if (kept) {
            booking.allocation().nodes().forEach(node -> on(node).remove(booking));
        }
    }

    private List<Booking> on(int node) {
        return byNode.getOrDefault(node, Collections.emptyList());
    }

    /** Until when a job is kept off a node by those that are there in {@code [from, to)}; or else {@code from}. */
    public long barredUntil(Tenancy tenancy, int node, long from, long to) {
        long until = from;
        for (int i = 0; kept && i < on(node).size(); i++) {
            Booking other = on(node).get(i);
            until = other.start() < to && other.end() > until && other.tenancy().excludes(tenancy)
                    ? other.end()
                    : until;
        }
        return until;
    }

    /** Those of some nodes that have a tenant whom a job cannot join. */
    public NodeSet barring(Tenancy tenancy, NodeMask nodes) {
        return !kept
                ? NodeSet.EMPTY
                : NodeSet.of(nodes.toSet().stream()
                        .filter(node -> on(node).stream()
                                .anyMatch(other -> other.tenancy().excludes(tenancy))));
    }

    /** When a node's last tenant leaves. */
    public long lastEnd(int node) {
        return on(node).stream().mapToLong(Booking::end).max().orElse(Times.NONE);
    }
}

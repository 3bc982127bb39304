package org.slipway.views.drawing.machine;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.explain.NodeUse;
import org.slipway.model.resource.Resource;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;
import org.slipway.views.drawing.Moment;

/** What every node is doing at a moment. Making it takes one walk over the allocations, and a look-up takes none. */
public final class NodeStates {
    private final Moment moment;
    private final Cluster cluster;
    private final Plan.Slot[] slots;
    /** Node n's tasks are in {@code slots} from {@code first[n]} up to {@code first[n + 1]}. */
    private final int[] first;

    private final long[] cores;
    private final long[] reservedUntil;

    public NodeStates(Moment moment) {
        this.moment = moment;
        cluster = moment.cluster();
        List<Plan.Slot> underWay = moment.plan().underWay().toList();
        first = new int[cluster.size() + 1];
        underWay.forEach(slot -> slot.nodes().forEach(node -> first[node + 1]++));
        for (int node = 0; node < cluster.size(); node++) {
            first[node + 1] += first[node];
        }
        slots = new Plan.Slot[first[cluster.size()]];
        cores = new long[cluster.size()];
        int[] next = first.clone();
        for (Plan.Slot slot : underWay) {
            slot.nodes().forEach(node -> slots[next[node]++] = slot);
            for (Allocation.Share share : slot.allocation().shares()) {
                int held = slot.tenure().suspended() ? 0 : share.each().cores();
                share.nodes().forEach(node -> cores[node] += held);
            }
        }
        reservedUntil = new long[cluster.size()];
        Arrays.fill(reservedUntil, moment.at());
        moment.reservations().stream()
                .filter(one -> one.overlaps(moment.at(), moment.at() + 1))
                .forEach(one ->
                        one.nodes().forEach(node -> reservedUntil[node] = Math.max(reservedUntil[node], one.end())));
    }

    public Moment moment() {
        return moment;
    }

    /** The tasks that are under way on a node. */
    public List<Plan.Slot> tasks(int node) {
        return Arrays.asList(slots).subList(first[node], first[node + 1]);
    }

    public NodeState state(int node) {
        boolean busy = first[node + 1] > first[node];
        return switch (cluster.node(node).state()) {
            case DRAINED -> busy ? NodeState.DRAINING : NodeState.DRAINED;
            case DOWN -> NodeState.DOWN;
            case REMOVED -> NodeState.REMOVED;
            case UP -> inService(node, busy);
        };
    }

    private NodeState inService(int node, boolean busy) {
        if (busy) {
            return cores[node] >= cluster.node(node).size().cores() ? NodeState.ALLOCATED : NodeState.MIXED;
        }
        return reservedUntil[node] > moment.at() ? NodeState.RESERVED : NodeState.IDLE;
    }

    /** How many nodes are in each state that any is in. */
    public Map<NodeState, Integer> census() {
        Map<NodeState, Integer> census = new EnumMap<>(NodeState.class);
        cluster.all().forEach(node -> census.merge(state(node), 1, Integer::sum));
        return census;
    }

    /** When its last job reaches its limit, and its reservation is over; {@link Times#FOREVER} if it is out of service. */
    public long freeAt(int node) {
        if (cluster.node(node).state() != Node.State.UP) {
            return Times.FOREVER;
        }
        long last = reservedUntil[node];
        for (int i = first[node]; i < first[node + 1]; i++) {
            // A job that has overrun its limit is still there.
            last = Math.max(last, Math.max(moment.at() + 1, slots[i].end()));
        }
        return last;
    }

    /** How much of a kind a new job could have. A node that is out of service has nothing to give. */
    public long free(int node, Resource kind) {
        if (cluster.node(node).state() != Node.State.UP) {
            return 0;
        }
        long size = cluster.node(node).size().get(kind);
        return first[node] == first[node + 1]
                ? size
                : size
                        - (long) Math.ceil(
                                NodeUse.of(cluster, node, tasks(node).stream()).taken(kind) - 1e-9);
    }
}

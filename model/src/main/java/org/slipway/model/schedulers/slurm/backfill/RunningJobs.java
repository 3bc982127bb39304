package org.slipway.model.schedulers.slurm.backfill;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.placement.NodeMask;

/** The bookings of running jobs in order of end, and among equal ends in order of start. */
final class RunningJobs {
    private final List<Booking> byEnd = new ArrayList<>();

    // A search walks thousands of them, mostly on one node each, so what it needs of those is kept in arrays.
    private long[] ends = new long[16];
    private NodeSet[] nodeSets = new NodeSet[16];

    /** Each job's one node, or -1 if it has several. */
    private int[] onlyNodes = new int[16];

    private long changes;
    private ObjIntConsumer<Booking> listener = (job, sign) -> {};

    /** The listener hears of each job that comes (-1) or goes (1). */
    void tell(ObjIntConsumer<Booking> wanted) {
        listener = wanted;
    }

    void add(Booking booking) {
        int at = endedBy(booking.end());
        if (size() == ends.length) {
            ends = Arrays.copyOf(ends, 2 * size());
            nodeSets = Arrays.copyOf(nodeSets, 2 * size());
            onlyNodes = Arrays.copyOf(onlyNodes, 2 * size());
        }
        shift(at, 1);
        NodeSet nodes = booking.allocation().nodes();
        ends[at] = booking.end();
        nodeSets[at] = nodes;
        onlyNodes[at] = nodes.size() == 1 ? nodes.first() : -1;
        byEnd.add(at, booking);
        listener.accept(booking, -1);
    }

    @SuppressWarnings("ReferenceEquality") // Equal array tasks are still different jobs, each with its place.
    void remove(Booking booking) {
        int at = endedBy(booking.end()) - 1;
        while (byEnd.get(at) != booking) {
            at--;
        }
        shift(at + 1, -1);
        byEnd.remove(at);
        listener.accept(booking, 1);
    }

    private void shift(int from, int by) {
        System.arraycopy(ends, from, ends, from + by, size() - from);
        System.arraycopy(nodeSets, from, nodeSets, from + by, size() - from);
        System.arraycopy(onlyNodes, from, onlyNodes, from + by, size() - from);
        changes++;
    }

    int size() {
        return byEnd.size();
    }

    long end(int index) {
        return ends[index];
    }

    Booking booking(int index) {
        return byEnd.get(index);
    }

    NodeSet nodes(int index) {
        return nodeSets[index];
    }

    boolean isOnAny(int index, NodeMask nodes) {
        return onlyNodes[index] >= 0 ? nodes.has(onlyNodes[index]) : nodes.count(nodes(index)) > 0;
    }

    /** Grows with every change, so that what is derived from the list can be kept until then. */
    long changes() {
        return changes;
    }

    /** How many have an end that a search waits for. The others come after them. */
    int awaited() {
        return anyUnawaited() ? endedBy(Booking.NEVER - 1) : size();
    }

    boolean anyUnawaited() {
        return size() > 0 && ends[size() - 1] >= Booking.NEVER;
    }

    /** How many end at or before a time. */
    int endedBy(long time) {
        int low = 0;
        for (int length = size() + 1; length > 1; length -= length >>> 1) {
            int middle = low + (length >>> 1);
            low = ends[middle - 1] <= time ? middle : low;
        }
        return low;
    }
}

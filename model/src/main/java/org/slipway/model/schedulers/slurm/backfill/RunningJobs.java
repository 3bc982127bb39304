package org.slipway.model.schedulers.slurm.backfill;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.resource.ResourceIndex;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.Occupancy;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.NodeMask;

/**
 * The bookings of running jobs in order of end, and among equal ends in order of start. A search walks thousands of
 * them, mostly on one node each, so what it needs of those lies side by side in one array.
 */
final class RunningJobs {
    /** Hears of a job that has just been listed ({@code sign} -1), or is about to go (1). */
    interface Listener {
        void changed(int index, int sign);
    }

    private static final int END = 0;
    /** The job's one node, or -1 if it has several. */
    private static final int NODE = 1;

    /** Where the vector of its share of that node begins. */
    private static final int SHARE = 2;

    private final ResourceIndex resources;
    private final int width;
    private final List<Booking> byEnd = new ArrayList<>();
    private long[] cells;
    private long changes;
    private long lastRemoval = -1;
    /** By node: what {@link #changes} was when a job last left it. */
    private final long[] left;

    private Listener listener = (index, sign) -> {};

    RunningJobs(Hardware hardware) {
        resources = hardware.cluster().resources();
        left = new long[hardware.nodes()];
        width = SHARE + resources.width();
        cells = new long[16 * width];
    }

    void tell(Listener wanted) {
        listener = wanted;
    }

    void add(Booking booking) {
        int at = endedBy(booking.end());
        if ((size() + 1) * width > cells.length) {
            cells = Arrays.copyOf(cells, 2 * cells.length);
        }
        System.arraycopy(cells, at * width, cells, (at + 1) * width, (size() - at) * width);
        NodeSet nodes = booking.allocation().nodes();
        cells[at * width + END] = booking.end();
        cells[at * width + NODE] = nodes.size() == 1 ? nodes.first() : -1;
        long[] share = resources.vector(booking.allocation().on(nodes.first()), 1);
        System.arraycopy(share, 0, cells, at * width + SHARE, share.length);
        byEnd.add(at, booking);
        listener.changed(at, -1);
        changes++;
    }

    @SuppressWarnings("ReferenceEquality") // Equal array tasks are still different jobs, each with its place.
    void remove(Booking booking) {
        int at = endedBy(booking.end()) - 1;
        while (byEnd.get(at) != booking) {
            at--;
        }
        listener.changed(at, 1);
        booking.allocation().nodes().forEach(node -> left[node] = changes);
        byEnd.remove(at);
        System.arraycopy(cells, (at + 1) * width, cells, at * width, (size() - at) * width);
        lastRemoval = changes++;
    }

    int size() {
        return byEnd.size();
    }

    long end(int index) {
        return cells[index * width + END];
    }

    Booking booking(int index) {
        return byEnd.get(index);
    }

    NodeSet nodes(int index) {
        return byEnd.get(index).allocation().nodes();
    }

    /** The job's one node, or -1 if it has several. */
    int onlyNode(int index) {
        return (int) cells[index * width + NODE];
    }

    boolean isOnAny(int index, NodeMask nodes) {
        return onlyNode(index) >= 0 ? nodes.has(onlyNode(index)) : nodes.count(nodes(index)) > 0;
    }

    /** Gives a job's share back to an occupancy ({@code sign} 1), or takes it again (-1). */
    void apply(int index, Occupancy occupancy, int sign) {
        int at = index * width;
        if (cells[at + NODE] >= 0) {
            occupancy.change((int) cells[at + NODE], cells, at + SHARE, sign);
        } else {
            occupancy.change(byEnd.get(index).allocation(), sign);
        }
    }

    /** Grows with every change, so that what is derived from the list can be kept until then. */
    long changes() {
        return changes;
    }

    /** Whether any job has ended since {@link #changes} had a value. */
    boolean anyLeftSince(long change) {
        return lastRemoval >= change;
    }

    /** Whether one has left a node since then. */
    boolean leftSince(long change, int node) {
        return left[node] >= change;
    }

    /** How many have an end that a search waits for. The others come after them. */
    int awaited() {
        return endedBy(Booking.NEVER - 1);
    }

    /** How many end at or before a time. */
    int endedBy(long time) {
        int low = 0;
        int high = size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (end(middle) <= time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}

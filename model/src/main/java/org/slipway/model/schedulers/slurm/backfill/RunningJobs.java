package org.slipway.model.schedulers.slurm.backfill;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Resources;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.Occupancy;
import org.slipway.model.sched.placement.NodeMask;

/**
 * The bookings of running jobs in order of end, and among equal ends in order of start. A search walks thousands of
 * them, mostly on one node each, so what it needs of those lies side by side in one array.
 */
final class RunningJobs {
    private static final int END = 0;
    /** The job's one node, or -1 if it has several. */
    private static final int NODE = 1;

    private static final int CORES = 2;
    private static final int MEMORY = 3;
    private static final int GPUS = 4;
    private static final int WIDTH = 5;

    private final List<Booking> byEnd = new ArrayList<>();
    private long[] cells = new long[16 * WIDTH];
    private long changes;
    private long removals;

    void add(Booking booking) {
        int at = endedBy(booking.end());
        if ((size() + 1) * WIDTH > cells.length) {
            cells = Arrays.copyOf(cells, 2 * cells.length);
        }
        System.arraycopy(cells, at * WIDTH, cells, (at + 1) * WIDTH, (size() - at) * WIDTH);
        NodeSet nodes = booking.allocation().nodes();
        Resources share = booking.allocation().on(nodes.first());
        System.arraycopy(
                new long[] {
                    booking.end(), nodes.size() == 1 ? nodes.first() : -1, share.cores(), share.memoryMb(), share.gpus()
                },
                0,
                cells,
                at * WIDTH,
                WIDTH);
        byEnd.add(at, booking);
        changes++;
    }

    @SuppressWarnings("ReferenceEquality") // Equal array tasks are still different jobs, each with its place.
    void remove(Booking booking) {
        int at = endedBy(booking.end()) - 1;
        while (byEnd.get(at) != booking) {
            at--;
        }
        byEnd.remove(at);
        System.arraycopy(cells, (at + 1) * WIDTH, cells, at * WIDTH, (size() - at) * WIDTH);
        changes++;
        removals++;
    }

    int size() {
        return byEnd.size();
    }

    long end(int index) {
        return cells[index * WIDTH + END];
    }

    Booking booking(int index) {
        return byEnd.get(index);
    }

    NodeSet nodes(int index) {
        return byEnd.get(index).allocation().nodes();
    }

    /** The job's one node, or -1 if it has several. */
    int onlyNode(int index) {
        return (int) cells[index * WIDTH + NODE];
    }

    boolean isOnAny(int index, NodeMask nodes) {
        return onlyNode(index) >= 0 ? nodes.has(onlyNode(index)) : nodes.count(nodes(index)) > 0;
    }

    /** Gives a job's share back to an occupancy ({@code sign} 1), or takes it again (-1). */
    void apply(int index, Occupancy occupancy, int sign) {
        int at = index * WIDTH;
        if (cells[at + NODE] >= 0) {
            occupancy.change(
                    (int) cells[at + NODE],
                    sign * (int) cells[at + CORES],
                    sign * cells[at + MEMORY],
                    sign * (int) cells[at + GPUS]);
        } else {
            occupancy.change(byEnd.get(index).allocation(), sign);
        }
    }

    /** Grows with every change, so that what is derived from the list can be kept until then. */
    long changes() {
        return changes;
    }

    long removals() {
        return removals;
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

package org.slipway.model.schedulers.slurm.backfill;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.resource.Allocator;
import org.slipway.model.resource.NodeSpace;
import org.slipway.model.resource.ResourceIndex;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.Steps;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.Interiors;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;

/** What will be free on each node as its running jobs reach their limits. A job that nobody waits for counts as gone. */
final class Departures {
    /** Whoever has missed more changes than this starts afresh. */
    private static final int REMEMBERED = 1024;

    private final Hardware hardware;
    private final ResourceIndex index;
    private final @Nullable Steps[] free;
    private final long[] emptyFrom;
    private final NodeSet[] changed = new NodeSet[REMEMBERED];
    private long changes;

    Departures(Hardware hardware) {
        this.hardware = hardware;
        index = hardware.cluster().resources();
        free = new Steps[hardware.nodes()];
        emptyFrom = new long[hardware.nodes()];
        Arrays.fill(emptyFrom, Times.NONE);
    }

    /** Enters a running job ({@code sign} -1), or takes it out (1). */
    void change(Booking job, int sign) {
        if (job.end() >= Booking.NEVER) {
            return;
        }
        for (Allocation.Share share : job.allocation().shares()) {
            long[] amounts = index.vector(share.each(), sign);
            share.nodes().forEach(node -> {
                Steps steps = steps(node);
                steps.add(Times.NONE, Times.NONE, job.end(), amounts);
                emptyFrom[node] = from(steps, steps.size() - 1);
            });
        }
        changed[(int) (changes++ % REMEMBERED)] = job.allocation().nodes();
    }

    private Steps steps(int node) {
        Steps steps = free[node];
        if (steps == null) {
            steps = new Steps(index.vector(hardware.size(node), 1));
            free[node] = steps;
        }
        return steps;
    }

    private static long from(Steps steps, int step) {
        return step == 0 ? Times.NONE : steps.time(step);
    }

    /** {@link Times#NONE} if it is empty now. */
    long emptyFrom(int node) {
        return emptyFrom[node];
    }

    /** Grows with every change. */
    long changes() {
        return changes;
    }

    /** Adds to a mask the nodes that have changed since {@link #changes} had a value; false if that is too long ago. */
    boolean changedSince(long earlier, NodeMask into) {
        boolean remembered = changes - earlier <= REMEMBERED;
        for (long change = earlier; remembered && change < changes; change++) {
            into.add(changed[(int) (change % REMEMBERED)]);
        }
        return remembered;
    }

    /** The first time at which a node can have so much room, as it has when empty. It is {@link Times#NONE} if it can now. */
    long firstWith(Allocator allocator, int node, int room) {
        if (emptyFrom[node] == Times.NONE || hardware.oversubscribed().has(node)) {
            return Times.NONE;
        }
        Steps steps = steps(node);
        int low = 0;
        for (int high = steps.size() - 1; low < high; ) {
            int middle = (low + high) >>> 1;
            if (mostRoom(allocator, node, steps, middle) < room) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return from(steps, low);
    }

    private int mostRoom(Allocator allocator, int node, Steps steps, int step) {
        return hardware.seated().has(node)
                ? steps.mostRoom(step, allocator, hardware.size(node), hardware.layout(node))
                : steps.room(step, allocator, hardware.size(node), hardware.layout(node));
    }

    /** The nodes as they will be at a time, with a further job gone, where none has seats. */
    Moment at(long time, Allocation alsoGone) {
        return new Moment(time, alsoGone);
    }

    final class Moment implements Interiors {
        private final long time;
        private final Allocation alsoGone;

        private Moment(long time, Allocation alsoGone) {
            this.time = time;
            this.alsoGone = alsoGone;
        }

        /** For a need that has so much room on the empty node. */
        int room(Allocator allocator, int node, int whenEmpty) {
            if (emptyFrom[node] <= time) {
                return whenEmpty;
            }
            Steps steps = steps(node);
            return alsoGone.nodes().contains(node)
                    ? allocator.room(hardware.size(node), hardware.layout(node), amounts(node), 0)
                    : steps.room(steps.stepAt(time), allocator, hardware.size(node), hardware.layout(node));
        }

        @Override
        public NodeSpace of(int node) {
            return NodeSpace.withFree(hardware.size(node), hardware.layout(node), index.amounts(amounts(node), 0));
        }

        private long[] amounts(int node) {
            Steps steps = steps(node);
            long[] amounts = index.vector(alsoGone.on(node), 1);
            Arrays.setAll(amounts, kind -> amounts[kind] + steps.amount(steps.stepAt(time), kind));
            return amounts;
        }
    }
}

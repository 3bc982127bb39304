package org.slipway.model.schedulers.slurm.backfill;

import java.util.ArrayList;
import java.util.List;
import org.slipway.model.sched.availability.Occupancy;
import org.slipway.model.sched.placement.Hardware;

/**
 * The nodes as they will be once the first so many running jobs have ended. Attempts jump to and fro in time, so several
 * copies are kept, each in step with the running jobs, and the nearest one is wound to where it is wanted.
 */
final class FutureNodes implements RunningJobs.Listener {
    private static final int MOST_COPIES = 8;
    /** From this many jobs away, a further copy is worth its memory. */
    private static final int FAR = 48;

    private static final class Copy {
        private final Occupancy nodes;
        private int ended;

        Copy(Occupancy nodes) {
            this.nodes = nodes;
        }
    }

    private final Hardware hardware;
    private final RunningJobs running;
    private final Occupancy present;
    private final List<Copy> copies = new ArrayList<>();
    private boolean stale;
    private boolean seats;

    FutureNodes(Hardware hardware, RunningJobs running, Occupancy present) {
        this.hardware = hardware;
        this.running = running;
        this.present = present;
        running.tell(this);
    }

    @Override
    public void changed(int index, int sign) {
        // Who sits where follows from the order of the present's jobs, so with seats there is one copy, taken afresh.
        stale |= seats || present.hasSeats();
        for (int i = 0; !stale && i < copies.size(); i++) {
            Copy copy = copies.get(i);
            if (index < copy.ended) {
                copy.ended -= sign;
            } else {
                running.apply(index, copy.nodes, sign);
            }
        }
    }

    /** Good until the next call. */
    Occupancy after(int count) {
        seats = present.hasSeats();
        Copy copy = nearest(count);
        if (stale || (seats && count < copy.ended - count)) {
            stale = false;
            copies.retainAll(List.of(copy));
            copy.nodes.assign(present);
            copy.ended = 0;
        }
        while (copy.ended < count) {
            move(copy.ended++, copy.nodes, 1);
        }
        while (copy.ended > count) {
            move(--copy.ended, copy.nodes, -1);
        }
        return copy.nodes;
    }

    private void move(int job, Occupancy nodes, int sign) {
        running.apply(job, nodes, sign);
        if (seats) {
            nodes.changeSeats(running.booking(job), sign);
        }
    }

    private Copy nearest(int count) {
        Copy nearest = null;
        for (int i = 0; i < copies.size(); i++) {
            Copy copy = copies.get(i);
            nearest =
                    nearest == null || Math.abs(copy.ended - count) < Math.abs(nearest.ended - count) ? copy : nearest;
        }
        if (nearest != null && (Math.abs(nearest.ended - count) < FAR || copies.size() == MOST_COPIES || seats)) {
            return nearest;
        }
        // Slurm's copy of the nodes' state forgets that shards and whole GPUs are the same devices.
        Copy added = new Copy(new Occupancy(hardware, false));
        added.nodes.assign(nearest == null ? present : nearest.nodes);
        added.ended = nearest == null ? 0 : nearest.ended;
        copies.add(added);
        return added;
    }
}

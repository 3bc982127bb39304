package org.slipway.model.schedulers.slurm.backfill;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slipway.model.sched.availability.Occupancy;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.time.Times;

/** The nodes as they will be once the first so many running jobs have ended, for where it matters who sits where. */
final class FutureNodes {
    private final RunningJobs running;
    private final Occupancy present;
    private final Occupancy nodes;
    private long asOf = -1;
    private int ended;

    FutureNodes(Hardware hardware, RunningJobs running, Occupancy present) {
        this.running = running;
        this.present = present;
        // Slurm's copy of the nodes' state forgets that shards and whole GPUs are the same devices.
        nodes = new Occupancy(hardware, false);
    }

    /** Whether it takes more than each node's free amounts to tell what a job can have. */
    boolean needed() {
        return present.hasSeats() || running.anyUnawaited();
    }

    /**
     * Tries something with so many jobs ended, at the time of an attempt on some nodes.
     *
     * @param attempt {@link Times#NONE} if the selector is not told it
     * @param sharedOn the offered nodes, if the job would share its cores
     */
    <T> @Nullable T with(int count, long attempt, @Nullable NodeMask sharedOn, Function<Occupancy, @Nullable T> trial) {
        wind(count);
        changeLapsed(attempt, 1);
        changeElsewhere(sharedOn, -1);
        T result = trial.apply(nodes);
        changeElsewhere(sharedOn, 1);
        changeLapsed(attempt, -1);
        return result;
    }

    private void wind(int count) {
        if (asOf != running.changes() || count < ended - count) {
            asOf = running.changes();
            nodes.assign(present);
            ended = 0;
        }
        while (ended < count) {
            nodes.change(running.booking(ended++), 1);
        }
        while (ended > count) {
            nodes.change(running.booking(--ended), -1);
        }
    }

    /** A job on none of the offered nodes is not ended, which shows in how full the rows of shared cores are. */
    private void changeElsewhere(@Nullable NodeMask offered, int sign) {
        for (int i = 0; offered != null && i < ended; i++) {
            if (!running.isOnAny(i, offered)) {
                nodes.changeSeats(running.booking(i), sign);
            }
        }
    }

    /** What a job would keep while suspended is in no batch, but is gone for an attempt after its end. */
    private void changeLapsed(long attempt, int sign) {
        for (int i = Math.max(ended, running.awaited());
                i < running.size() && running.booking(i).lapsedBy(attempt);
                i++) {
            nodes.change(running.booking(i), sign);
        }
    }
}

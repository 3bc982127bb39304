package org.slipway.model.schedulers.slurm;

import org.jspecify.annotations.Nullable;
import org.slipway.model.sched.Estimates;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.schedulers.slurm.settings.SlurmVersion;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** The {@code StartTime} and {@code SchedNodeList} that Slurm shows for a waiting job. */
record ExpectedStarts(SlurmVersion version) implements Estimates {
    /** Slurm goes on showing the start that it found, though it keeps nothing for the job. */
    @Override
    public long ofDenied(Booking found) {
        return found.start();
    }

    @Override
    public Plan.Slot shown(
            Job job, Plan.Slot earliest, Plan.@Nullable Slot last, @Nullable Reason skipped, long estimate) {
        // An earlier start in a magnetic reservation is shown, though nothing is kept there.
        long start = skipped == Reason.RESERVATION && estimate != Times.NONE
                ? Math.min(estimate, earliest.start())
                : earliest.start();
        if (last == null || job.array() == null) {
            return earliest.startingAt(start);
        }
        // An array's waiting tasks have one record, and each task that is tested writes over it.
        return earliest.on(last.allocation())
                .startingAt(
                        version.has(SlurmVersion.Rule.ARRAY_SHOWS_EARLIEST)
                                ? start
                                : estimate == Times.NONE ? last.start() : estimate);
    }
}

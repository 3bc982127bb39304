package org.slipway.model.io.slurm.snapshot;

import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** Reads what a job's record says of its standing with the accounting. */
final class SlurmStanding {
    private SlurmStanding() {}

    static Job read(Job job, Fields fields, boolean pending) {
        if (!pending || !fields.lists("AccrueTime")) {
            return job;
        }
        long since = fields.time("AccrueTime");
        return since == job.submit()
                ? job
                : job.withGates(job.gates().accruingFrom(since == Times.NONE ? Times.FOREVER : since));
    }
}

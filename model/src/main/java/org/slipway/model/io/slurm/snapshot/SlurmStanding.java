package org.slipway.model.io.slurm.snapshot;

import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.workload.Job;

/** Reads what a job's record says of its standing with the accounting. */
final class SlurmStanding {
    private SlurmStanding() {}

    static Job read(Job job, Fields fields, boolean pending) {
        return job;
    }
}

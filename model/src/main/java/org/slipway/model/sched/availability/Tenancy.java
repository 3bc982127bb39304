package org.slipway.model.sched.availability;

import org.slipway.model.cluster.Partition;
import org.slipway.model.workload.Job;

/** With whom a job shares its nodes. */
public record Tenancy(boolean exclusive) {
    public static final Tenancy SHARED = new Tenancy(false);
    public static final Tenancy WHOLE = new Tenancy(true);

    public static Tenancy of(Job job, Partition partition) {
        return new Tenancy(job.request().need().exclusive());
    }
}

package org.slipway.model.schedulers.slurm.preempt;

import org.slipway.model.cluster.Partition;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.slurm.settings.PreemptSettings;
import org.slipway.model.workload.Job;

/** {@code PreemptExemptTime}: how long a job runs before it can be requeued or cancelled. */
final class ExemptTimes {
    private final long ofSite;

    ExemptTimes(Snapshot site) {
        ofSite = site.policy().get(PreemptSettings.EXEMPT_TIME);
    }

    long of(Job job, Partition partition) {
        return ofSite;
    }
}

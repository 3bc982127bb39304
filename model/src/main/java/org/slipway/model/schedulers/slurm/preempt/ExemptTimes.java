package org.slipway.model.schedulers.slurm.preempt;

import java.util.HashMap;
import java.util.Map;
import org.slipway.model.cluster.Partition;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.QosOptions;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.slurm.settings.PreemptSettings;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** {@code PreemptExemptTime}: how long a job runs before it can be requeued or cancelled. */
final class ExemptTimes {
    private final Map<String, Accounting.Qos> qualities = new HashMap<>();
    private final long ofSite;

    ExemptTimes(Snapshot site) {
        ofSite = site.policy().get(PreemptSettings.EXEMPT_TIME);
        site.accounting().qualities().forEach(qos -> qualities.putIfAbsent(qos.name(), qos));
    }

    /** As with limits, the partition's QOS comes before the job's unless that has {@code OverPartQOS}, and the site's last. */
    long of(Job job, Partition partition) {
        Accounting.Qos own = qualities.getOrDefault(job.owner().qos(), Accounting.Qos.UNKNOWN);
        long ofJob = own.options().exemptTime();
        long ofPartition = qualities
                .getOrDefault(partition.qos(), Accounting.Qos.UNKNOWN)
                .options()
                .exemptTime();
        boolean jobFirst = ofPartition == Times.NONE || own.has(QosOptions.Flag.OVER_PART_QOS);
        return ofJob != Times.NONE && jobFirst ? ofJob : ofPartition != Times.NONE ? ofPartition : ofSite;
    }
}

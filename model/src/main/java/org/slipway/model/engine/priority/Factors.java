package org.slipway.model.engine.priority;

import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.Resource;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.workload.Job;

/** The part of Slurm's multifactor priority that is modelled, under one policy's weights. */
final class Factors {
    private final Policy policy;
    private final double nodes;
    private final double cores;
    private final double topPartitionFactor;

    Factors(Cluster cluster, Policy policy) {
        this.policy = policy;
        nodes = cluster.size();
        cores = (double) cluster.total(Resource.CORES, cluster.all());
        topPartitionFactor = Math.max(
                1,
                cluster.partitions().stream()
                        .mapToInt(Partition::priorityFactor)
                        .max()
                        .orElse(1));
    }

    boolean weighted() {
        return ages() || policy.get(Settings.SIZE_WEIGHT) > 0 || policy.get(Settings.PARTITION_WEIGHT) > 0;
    }

    boolean ages() {
        return policy.get(Settings.AGE_WEIGHT) > 0;
    }

    /** What does not change while the job waits. */
    double fixed(Job job, Partition partition) {
        double size =
                Math.min(1, (job.request().minNodes() / nodes + job.request().cores() / cores) / 2);
        return policy.get(Settings.SIZE_WEIGHT) * (policy.get(Settings.FAVOUR_SMALL) ? 1 - size : size)
                + policy.get(Settings.PARTITION_WEIGHT) * (partition.priorityFactor() / topPartitionFactor);
    }

    /** How a job's priority grows with the seconds that it has been eligible. */
    record Ageing(long weight, long fullAge) {
        double after(Job job, long now) {
            long waited = now - Math.max(job.submit(), job.gates().begin());
            return weight * Math.min(1, Math.max(0, waited) / (double) fullAge);
        }
    }

    Ageing ageing() {
        return new Ageing(policy.get(Settings.AGE_WEIGHT), policy.get(Settings.MAX_AGE));
    }
}

package org.slipway.model.schedulers.slurm.accounting;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Partition;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Request;

/** Slurm's multifactor priority under one policy's weights, fair share aside. */
final class Factors {
    private static final List<Setting<Long>> FIXED_WEIGHTS = List.of(
            MultifactorSettings.SIZE_WEIGHT,
            MultifactorSettings.PARTITION_WEIGHT,
            MultifactorSettings.QOS_WEIGHT,
            MultifactorSettings.ASSOCIATION_WEIGHT,
            MultifactorSettings.CORE_WEIGHT,
            MultifactorSettings.MEMORY_WEIGHT,
            MultifactorSettings.GPU_WEIGHT);

    private final Snapshot snapshot;
    private final Policy policy;
    private final ShareTree tree;
    private final boolean anyFixed;
    private final long ageWeight;
    private final long fullAge;
    private final Map<List<Object>, Long> partitionTotals = new ConcurrentHashMap<>();
    private final double cores;
    private final double topPartition;
    private final double topQos;
    private final double topAssociation;

    Factors(Snapshot snapshot, Policy policy, ShareTree tree) {
        this.snapshot = snapshot;
        this.policy = policy;
        this.tree = tree;
        Cluster cluster = snapshot.cluster();
        anyFixed = FIXED_WEIGHTS.stream().anyMatch(weight -> policy.get(weight) > 0);
        ageWeight = policy.get(MultifactorSettings.AGE_WEIGHT);
        fullAge = policy.get(MultifactorSettings.MAX_AGE);
        cores = (double) cluster.total(Resource.CORES, cluster.all());
        topPartition = top(cluster.partitions().stream().mapToLong(Partition::priorityFactor));
        topQos = top(snapshot.accounting().qualities().stream().mapToLong(Accounting.Qos::priority));
        topAssociation = top(snapshot.accounting().associations().stream().mapToLong(Accounting.Association::priority));
    }

    private static double top(LongStream values) {
        return (double) Math.max(1, values.max().orElse(1));
    }

    boolean weighted() {
        return anyFixed || ages() || policy.get(MultifactorSettings.SHARE_WEIGHT) > 0;
    }

    boolean ages() {
        return ageWeight > 0;
    }

    /** What does not change while the job waits. */
    double fixed(Job job, Partition partition) {
        if (!anyFixed) {
            return 0;
        }
        Request request = job.request();
        NodeNeed need = request.need();
        double ofNodes = (double) request.minNodes() / snapshot.cluster().size();
        // From its first recalculation on, Slurm counts all the cores of a job that takes nodes whole.
        boolean counted = job.priority() == Job.NO_PRIORITY
                || snapshot.now() - job.submit() >= snapshot.policy().get(MultifactorSettings.PERIOD);
        double size = Math.min(
                1,
                (ofNodes
                                + Math.max(
                                        request.cores() / cores,
                                        counted && (need.exclusive() || snapshot.wholeNodes()) ? ofNodes : 0))
                        / 2);
        int place = tree.placeOf(job.owner());
        double sum = policy.get(MultifactorSettings.SIZE_WEIGHT)
                        * (policy.get(MultifactorSettings.FAVOUR_SMALL) ? 1 - size : size)
                + policy.get(MultifactorSettings.PARTITION_WEIGHT) * (partition.priorityFactor() / topPartition)
                + policy.get(MultifactorSettings.QOS_WEIGHT)
                        * (snapshot.accounting()
                                        .qos(job.owner().qos())
                                        .map(Accounting.Qos::priority)
                                        .orElse(0L)
                                / topQos)
                + policy.get(MultifactorSettings.ASSOCIATION_WEIGHT)
                        * (place < 0 ? 0 : tree.association(place).priority() / topAssociation);
        for (Map.Entry<Resource, Setting<Long>> weight : MultifactorSettings.RESOURCE_WEIGHTS) {
            sum += ofPartition(policy.get(weight.getValue()), weight.getKey(), job, partition);
        }
        return sum;
    }

    private double ofPartition(long weight, Resource kind, Job job, Partition partition) {
        long total = weight == 0
                ? 0
                : partitionTotals.computeIfAbsent(
                        List.of(partition, kind), key -> snapshot.cluster().total(kind, partition.nodes()));
        return total == 0 ? 0 : (double) weight * job.request().total(kind) / total;
    }

    /** What the job has gained by being eligible until a time. */
    double aged(Job job, long now) {
        return ageWeight == 0
                ? 0
                : ageWeight
                        * Math.min(
                                1,
                                Math.max(
                                                0,
                                                now
                                                        - Math.max(
                                                                job.submit(),
                                                                job.gates().begin()))
                                        / (double) fullAge);
    }
}

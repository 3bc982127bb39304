package org.slipway.model.schedulers.slurm.accounting;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.Tres;
import org.slipway.model.cluster.TresWeights;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;
import org.slipway.model.schedulers.slurm.settings.PriorityFlags;
import org.slipway.model.schedulers.slurm.settings.PriorityFlags.Flag;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Request;

/** Slurm's multifactor priority under one policy's weights, fair share aside. */
final class Factors {
    private static final List<Setting<Long>> FIXED_WEIGHTS = List.of(
            MultifactorSettings.SIZE_WEIGHT,
            MultifactorSettings.PARTITION_WEIGHT,
            MultifactorSettings.QOS_WEIGHT,
            MultifactorSettings.ASSOCIATION_WEIGHT);

    private final Snapshot snapshot;
    private final Policy policy;
    private final ShareTree tree;
    private final Billing billing;
    private final PriorityFlags flags;
    private final TresWeights resources;
    private final boolean anyFixed;
    private final boolean accruesAlways;
    private final long ageWeight;
    private final long fullAge;
    private final Map<List<Object>, Long> partitionTotals = new ConcurrentHashMap<>();
    private final double cores;
    private final double topPartition;
    private final double topQos;
    private final double topAssociation;

    Factors(Snapshot snapshot, Policy policy, ShareTree tree, Billing billing) {
        this.snapshot = snapshot;
        this.policy = policy;
        this.tree = tree;
        Cluster cluster = snapshot.cluster();
        this.billing = billing;
        flags = policy.get(MultifactorSettings.FLAGS);
        accruesAlways = flags.has(Flag.ACCRUE_ALWAYS);
        resources = MultifactorSettings.resourceWeights(policy);
        anyFixed = !resources.isEmpty() || FIXED_WEIGHTS.stream().anyMatch(weight -> policy.get(weight) > 0);
        ageWeight = policy.get(MultifactorSettings.AGE_WEIGHT);
        fullAge = policy.get(MultifactorSettings.MAX_AGE);
        cores = (double) cluster.total(Resource.CORES, cluster.all());
        topPartition = top(Flag.NO_NORMAL_PART, cluster.partitions().stream().mapToLong(Partition::priorityFactor));
        topQos = top(
                Flag.NO_NORMAL_QOS, snapshot.accounting().qualities().stream().mapToLong(Accounting.Qos::priority));
        topAssociation = top(
                Flag.NO_NORMAL_ASSOC,
                snapshot.accounting().associations().stream().mapToLong(Accounting.Association::priority));
    }

    /** What a factor is divided by, unless a flag leaves it as it is. */
    private double top(Flag raw, LongStream values) {
        return flags.has(raw) ? 1 : (double) Math.max(1, values.max().orElse(1));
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
        double sum = bySize(job) + byPartition(partition) + byQos(job) + byAssociation(job, partition);
        for (Map.Entry<Tres, Double> weight : resources.weights().entrySet()) {
            sum += ofPartition(weight.getValue(), weight.getKey(), job, partition);
        }
        return sum;
    }

    /** The terms of {@link #fixed}, by the names that {@code sprio} has for them. */
    Map<String, Double> terms(Job job, Partition partition) {
        Map<String, Double> terms = new LinkedHashMap<>();
        terms.put("Job size", bySize(job));
        terms.put("Partition", byPartition(partition));
        terms.put("QOS", byQos(job));
        terms.put("Association", byAssociation(job, partition));
        resources
                .weights()
                .forEach((tres, weight) -> terms.merge("TRES", ofPartition(weight, tres, job, partition), Double::sum));
        return terms;
    }

    private double bySize(Job job) {
        return policy.get(MultifactorSettings.SIZE_WEIGHT) * size(job);
    }

    private double byPartition(Partition partition) {
        return policy.get(MultifactorSettings.PARTITION_WEIGHT) * (partition.priorityFactor() / topPartition);
    }

    private double byQos(Job job) {
        return policy.get(MultifactorSettings.QOS_WEIGHT)
                * (snapshot.accounting().qosOf(job.owner()).priority() / topQos);
    }

    private double byAssociation(Job job, Partition partition) {
        int place = tree.placeOf(job.owner(), partition.name());
        return policy.get(MultifactorSettings.ASSOCIATION_WEIGHT)
                * (place < 0 ? 0 : tree.association(place).priority() / topAssociation);
    }

    /** What the size of a new job is worth beyond its later value, until the first recalculation. */
    double whileNew(Job job) {
        return policy.get(MultifactorSettings.SIZE_WEIGHT) * (size(job, false) - size(job));
    }

    private double size(Job job) {
        return size(
                job,
                job.priority() == Job.NO_PRIORITY
                        || snapshot.now() - job.submit() >= snapshot.policy().get(MultifactorSettings.PERIOD));
    }

    /** From its first recalculation on, Slurm counts all the cores of a job that takes nodes whole. */
    private double size(Job job, boolean counted) {
        Request request = job.request();
        double ofNodes = (double) request.minNodes() / snapshot.cluster().size();

        boolean whole = counted && (request.need().exclusive() || snapshot.wholeNodes());
        double ofCores = Math.max(request.cores() / cores, whole ? ofNodes : 0);
        double size = flags.has(Flag.SMALL_RELATIVE_TO_TIME)
                ? Math.max(ofNodes, ofCores) * Times.MINUTE / Math.max(Times.MINUTE, job.limit())
                : (ofNodes + ofCores) / 2;
        return policy.get(MultifactorSettings.FAVOUR_SMALL) ? 1 - Math.min(1, size) : Math.min(1, size);
    }

    private double ofPartition(double weight, Tres tres, Job job, Partition partition) {
        long total = flags.has(Flag.NO_NORMAL_TRES)
                ? 1
                : partitionTotals.computeIfAbsent(
                        List.of(partition.name(), tres),
                        key -> billing.count(tres, partition, one -> one.on(partition.nodes(), snapshot.cluster())));
        return total == 0 ? 0 : weight * billing.count(tres, partition, one -> TresCounts.requested(one, job)) / total;
    }

    /** What the job has gained by age until a time, which leaves out any spell in the run in which it did not accrue. */
    double aged(Job job, long now) {
        return ageWeight == 0 ? 0 : agedBy(now - agesFrom(job));
    }

    double agedBy(long seconds) {
        return ageWeight * Math.min(1, Math.max(0, seconds) / (double) fullAge);
    }

    long agesFrom(Job job) {
        if (accruesAlways) {
            return job.submit();
        }
        long seen = job.gates().accrues() == Times.FOREVER
                ? snapshot.now()
                : job.gates().accrues();
        return Math.max(seen, Math.max(job.submit(), job.gates().begin()));
    }
}

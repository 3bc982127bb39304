package org.slipway.model.schedulers.slurm;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.Map;
import org.slipway.model.cluster.Partition;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Preemption;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.PreemptionRule;
import org.slipway.model.workload.Job;

/** {@code preempt/partition_prio} and {@code preempt/qos}. */
final class TierOrQosPreemption implements PreemptionRule {
    private final Preemption usual;
    private final boolean byQos;
    private final int lowestTier;
    private final Map<String, Accounting.Qos> qualities = new HashMap<>();

    TierOrQosPreemption(Snapshot snapshot) {
        usual = snapshot.policy().get(Settings.PREEMPTION);
        byQos = snapshot.policy().get(Settings.PREEMPT_BY) == Preemption.By.QOS;
        lowestTier = snapshot.cluster().partitions().stream()
                .filter(Partition::preemptible)
                .mapToInt(Partition::tier)
                .min()
                .orElse(Integer.MAX_VALUE);
        snapshot.accounting().qualities().forEach(qos -> qualities.putIfAbsent(qos.name(), qos));
    }

    private Accounting.Qos qos(Job job) {
        return qualities.getOrDefault(job.owner().qos(), Accounting.Qos.UNKNOWN);
    }

    @Override
    public boolean mayPreemptAny(Job job, Partition partition) {
        return byQos ? !qos(job).preempts().isEmpty() : partition.tier() > lowestTier;
    }

    @Override
    public boolean mayPreempt(Job job, Partition partition, Job other, Partition others) {
        return mode(other) != Preemption.OFF
                && (byQos
                        ? qos(job).preempts().contains(other.owner().qos())
                        : others.preemptible() && others.tier() < partition.tier());
    }

    @Override
    public long rank(Job job, Partition partition) {
        return byQos ? qos(job).priority() : partition.tier();
    }

    @Override
    public boolean requeues(Job victim) {
        return mode(victim) == Preemption.REQUEUE;
    }

    private Preemption mode(Job victim) {
        return byQos ? requireNonNullElse(qos(victim).whenPreempted(), usual) : usual;
    }
}

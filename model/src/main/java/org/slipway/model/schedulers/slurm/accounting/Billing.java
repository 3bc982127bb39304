package org.slipway.model.schedulers.slurm.accounting;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.Tres;
import org.slipway.model.cluster.TresWeights;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;
import org.slipway.model.schedulers.slurm.settings.PriorityFlags;

/** {@code TRESBillingWeights}: what a job is charged for each second, by its partition. */
public final class Billing {
    private final PriorityFlags flags;
    private final Map<String, TresWeights> byPartition = new HashMap<>();

    /**
     * Where partitions have weights of their own, a setting counts only if it differs from that of the {@code seen}
     * policy, and then in every partition.
     */
    public Billing(Policy seen, Snapshot site) {
        Policy policy = site.policy();
        flags = policy.get(MultifactorSettings.FLAGS);
        List<Partition> partitions = site.cluster().partitions();
        boolean own = partitions.stream().anyMatch(one -> !one.terms().billing().isEmpty());
        for (Partition partition : partitions) {
            TresWeights weights = partition.terms().billing();
            weights = weights.isEmpty() ? weights.with(Tres.CORES, 1) : weights;
            for (Map.Entry<Tres, Setting<Long>> rate : MultifactorSettings.BILLING) {
                long percent = policy.get(rate.getValue());
                if (!own || percent != seen.get(rate.getValue())) {
                    weights = weights.with(
                            rate.getKey(), percent / (rate.getKey().equals(Tres.MEMORY) ? 102_400.0 : 100));
                }
            }
            byPartition.put(partition.name(), weights.with(Tres.BILLING, 0).trimmed());
        }
    }

    public TresWeights in(Partition partition) {
        return byPartition.getOrDefault(partition.name(), TresWeights.NONE);
    }

    /** With {@code MAX_TRES}, only the dearest of the things that nodes have is charged. */
    double of(Partition partition, ToLongFunction<Tres> amounts) {
        boolean devicesAdd = flags.has(PriorityFlags.Flag.MAX_TRES_GRES);
        boolean dearestOnly = devicesAdd || flags.has(PriorityFlags.Flag.MAX_TRES);
        double dearest = 0;
        double sum = 0;
        for (Map.Entry<Tres, Double> weight : in(partition).weights().entrySet()) {
            Tres tres = weight.getKey();
            double charge = weight.getValue() * amounts.applyAsLong(tres);
            if (dearestOnly && !tres.isLicence() && !(devicesAdd && tres.isDevice())) {
                dearest = Math.max(dearest, charge);
            } else {
                sum += charge;
            }
        }
        return dearest + sum;
    }

    /** One of some amounts, where that of billing is their charge, rounded down. */
    long count(Tres tres, Partition partition, ToLongFunction<Tres> amounts) {
        return tres.equals(Tres.BILLING) ? (long) of(partition, amounts) : amounts.applyAsLong(tres);
    }
}

package org.slipway.model.schedulers.maui;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Partition;
import org.slipway.model.policy.Policy;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.queue.ObservedPriorities;
import org.slipway.model.sched.queue.Priority;
import org.slipway.model.sched.queue.Usage;
import org.slipway.model.workload.Job;

/** Maui's priority, on top of what its formula does not explain of each {@linkplain ObservedPriorities observed} one. */
final class MauiPriority implements Priority {
    private final Snapshot base;
    private final Policy policy;
    private final ObservedPriorities seen;
    private final MauiFactors modelled;
    private final MauiFactors observed;
    private final Usage observedUsage;

    /** A priority that another formula gave says nothing about Maui's. */
    private final boolean observedByMaui;

    private final double newcomer;
    private final double least;

    MauiPriority(Scenario scenario) {
        base = scenario.base();
        policy = scenario.edited().policy();
        seen = new ObservedPriorities(scenario);
        least = policy.get(MauiSettings.NEGATIVE) ? Double.NEGATIVE_INFINITY : 1;
        modelled = new MauiFactors(base, policy);
        observed = new MauiFactors(base, base.policy());
        observedUsage = usage(base.policy(), null);
        observedByMaui = MauiSettings.orders(base.policy());
        newcomer = observedByMaui ? seen.ofNewcomer(this::explained, true) : 0;
    }

    private double explained(Job job) {
        String partition =
                base.partitionsOf(job).stream().map(Partition::name).findFirst().orElse("");
        return observed.priority(job, partition, base.now(), observedUsage);
    }

    @Override
    public Standing of(Job job, Partition partition, boolean inReservation) {
        if (seen.setByHand(job)) {
            return new Fixed(0, (double) job.priority());
        }
        double anchor =
                job.priority() == Job.NO_PRIORITY || !observedByMaui ? newcomer : job.priority() - explained(job);
        return new Anchored(modelled, job, partition.name(), anchor, least);
    }

    private record Anchored(MauiFactors formula, Job job, String partition, double anchor, double least)
            implements Standing {
        @Override
        public double priority(long now, Usage usage) {
            // The fraction is cut off, so close jobs tie. An anchor is a difference, whose rounding must not cost a
            // point.
            double sum = anchor + formula.priority(job, partition, now, usage) + (anchor == 0 ? 0 : 1e-6);
            return (double) (long) Math.max(least, sum);
        }

        @Override
        public Map<String, Double> factors(long now, Usage usage) {
            return formula.components(job, partition, now, usage);
        }
    }

    @Override
    public boolean drifts() {
        return true;
    }

    @Override
    public Usage usage(Usage.@Nullable Saved saved) {
        return usage(policy, saved);
    }

    private Usage usage(Policy under, Usage.@Nullable Saved saved) {
        return MauiSettings.tracksUsage(under) ? new WindowedUsage(base, under, saved) : Usage.NONE;
    }
}

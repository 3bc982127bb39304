package org.slipway.model.engine.priority;

import java.util.List;
import org.slipway.model.cluster.Partition;
import org.slipway.model.policy.QueueOrder;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.workload.Job;

/**
 * A job keeps the priority that it was observed with, plus the modelled change from edited weights and from time. What
 * is not modelled, such as fair share, thus stays as it was.
 */
public final class Priorities {
    private final Snapshot base;
    private final QueueOrder order;
    private final Factors observed;
    private final Factors modelled;
    private final Factors.Ageing observedAgeing;
    private final Factors.Ageing ageing;
    private final boolean weighted;
    /** The part of its priority that the factors do not explain, for a job that has no observed priority. */
    private final double newcomer;

    public Priorities(Scenario scenario) {
        base = scenario.base();
        order = scenario.edited().policy().get(Settings.ORDER);
        observed = new Factors(base.cluster(), base.policy());
        modelled = new Factors(base.cluster(), scenario.edited().policy());
        observedAgeing = observed.ageing();
        ageing = modelled.ageing();
        weighted = observed.weighted() || modelled.weighted();
        double[] seen = base.jobs().stream()
                .filter(job -> job.priority() != Job.NO_PRIORITY && job.running() == null)
                .mapToDouble(job -> job.priority() - explained(job))
                .sorted()
                .toArray();
        // Without weights, priorities only spell out the order of arrival, and a newcomer goes last.
        newcomer = seen.length == 0 ? 0 : seen[observed.weighted() ? seen.length / 2 : 0];
    }

    private double explained(Job job) {
        List<Partition> partitions = base.partitionsOf(job);
        return (partitions.isEmpty() ? 0 : observed.fixed(job, partitions.get(0)))
                + observedAgeing.after(job, base.now());
    }

    /** Whether the order can change while nothing but time passes. */
    public boolean drift() {
        return order == QueueOrder.PRIORITY && modelled.ages();
    }

    /** A job's standing in one partition, with all that does not depend on the time worked out. */
    public Standing of(Job job, Partition partition) {
        boolean known = job.priority() != Job.NO_PRIORITY;
        double anchor = known ? job.priority() : newcomer;
        double offset = !weighted
                ? 0
                : modelled.fixed(job, partition)
                        - (known ? observed.fixed(job, base.partitionsOf(job).get(0)) : 0);
        double agedAlready = known ? observedAgeing.after(job, base.now()) : 0;
        long band = order != QueueOrder.PRIORITY
                ? 0
                : partition.tier() + (job.gates().reservation().isEmpty() ? 0 : 1L << 32);
        return new Standing(band, anchor, offset, agedAlready);
    }

    /**
     * The parts of a job's priority. They are kept apart so that unchanged weights give back the observed one exactly.
     *
     * @param band a higher band comes first, whatever the priority
     */
    public record Standing(long band, double anchor, double offset, double agedAlready) {}

    public double priority(Job job, Standing standing, long now) {
        return standing.anchor() + standing.offset() + (ageing.after(job, now) - standing.agedAlready());
    }

    /** Within a band, a higher rank comes first. */
    public double rank(Job job, Standing standing, long now) {
        return switch (order) {
            case PRIORITY -> priority(job, standing, now);
            case ARRIVAL -> 0;
            case SHORTEST -> (double) -job.limit();
            case LONGEST -> (double) job.limit();
            case SMALLEST -> -job.request().cores();
            case LARGEST -> job.request().cores();
        };
    }
}

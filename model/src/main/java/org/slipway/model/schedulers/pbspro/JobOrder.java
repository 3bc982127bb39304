package org.slipway.model.schedulers.pbspro;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Partition;
import org.slipway.model.policy.Policy;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.Scheduler;
import org.slipway.model.sched.SchedulerState;
import org.slipway.model.sched.queue.Priority;
import org.slipway.model.sched.queue.Usage;
import org.slipway.model.sched.queue.Usage.Saved;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;
import org.slipway.model.workload.Request;

/** Jobs of reservations, those of express queues, and then queue by queue; within each, by the formula, fair share and the keys. */
public final class JobOrder implements Priority, Scheduler.Rearrangement {
    /** What a formula or a key can name, besides the kinds of resource that nodes have. */
    public static final Set<String> VARIABLES = Stream.concat(
                    Stream.of("queue_priority", "job_priority", "walltime", "nodect", "eligible_time"),
                    FairShareSettings.VARIABLES.stream())
            .collect(Collectors.toUnmodifiableSet());

    private static final int KB_PER_MB = 1024;

    private final Policy policy;
    /** By falling priority. Ties keep the server's order. */
    private final List<String> queues;

    private final ToDoubleFunction<ToDoubleFunction<String>> formula;
    private final ToDoubleFunction<ToDoubleFunction<String>> charge;
    private final @Nullable FairShareTree tree;
    private final boolean drifts;

    JobOrder(Snapshot site) {
        policy = site.actingPolicy();
        tree = FairShareSettings.tracksUsage(policy) ? new FairShareTree(site) : null;
        charge = policy.get(FairShareSettings.USAGE).compiled();
        queues = site.cluster().partitions().stream()
                .sorted(Comparator.comparingInt(Partition::tier).reversed())
                .map(Partition::name)
                .toList();
        formula = policy.get(PbsProSettings.FORMULA).compiled();
        drifts = policy.get(PbsProSettings.FORMULA).names().stream()
                .anyMatch(name -> name.equals("eligible_time") || FairShareSettings.VARIABLES.contains(name));
    }

    @Override
    public Standing of(Job job, Partition partition, boolean inReservation) {
        long band = band(partition, inReservation);
        if (unsorted(inReservation)) {
            return new Fixed(band, 0);
        }
        if (!drifts) {
            return new Fixed(band, formula.applyAsDouble(name -> value(name, job, partition, job.submit())));
        }
        return new Standing() {
            @Override
            public long band() {
                return band;
            }

            @Override
            public double priority(long now, Usage usage) {
                return formula.applyAsDouble(name -> value(name, job, partition, now, usage));
            }
        };
    }

    /** A reservation's jobs are taken from its own queue, which only {@code by_queue} sorts. */
    private boolean unsorted(boolean inReservation) {
        return inReservation && !policy.get(PbsProSettings.BY_QUEUE);
    }

    private long band(Partition queue, boolean inReservation) {
        if (inReservation || queue.tier() >= policy.get(PbsProSettings.EXPRESS)) {
            return queues.size() + (inReservation ? 2L : 1L);
        }
        return policy.get(PbsProSettings.BY_QUEUE) ? queues.size() - queues.indexOf(queue.name()) : 0;
    }

    private static double value(String name, Job job, Partition queue, long now, Usage usage) {
        return FairShareSettings.VARIABLES.contains(name) && usage instanceof FairShareUsage shares
                ? shares.variable(name, job.owner())
                : value(name, job, queue, now);
    }

    /** A resource that the job does not ask for is 0. */
    private static double value(String name, Job job, Partition queue, long now) {
        Request request = job.request();
        return switch (name) {
            case "queue_priority" -> queue.tier();
            case "job_priority" -> job.priority() == Job.NO_PRIORITY ? 0 : (double) job.priority();
            case "walltime" -> (double) job.limit();
            case "eligible_time" ->
                (double) Math.max(0, now - Math.max(job.submit(), job.gates().begin()));
            case "nodect" ->
                request.chunks().isEmpty()
                        ? request.minNodes()
                        : (double) request.chunks().count();
            case "mem" -> (double) request.total(Resource.MEMORY) * KB_PER_MB;
            default -> ResourceNames.kind(name).map(request::total).orElse(0L).doubleValue();
        };
    }

    @Override
    public boolean drifts() {
        return drifts;
    }

    @Override
    public Usage usage(@Nullable Saved saved) {
        return tree == null ? Usage.NONE : new FairShareUsage(tree, policy, saved);
    }

    /** What each second of a job adds to its entity's usage. */
    double chargeRate(Job job, Partition queue) {
        return Math.max(0, chargeAfter(1, job, queue) - chargeAfter(0, job, queue));
    }

    private double chargeAfter(long seconds, Job job, Partition queue) {
        return charge.applyAsDouble(name -> switch (name) {
            case "walltime" -> (double) seconds;
            case "cput" -> (double) seconds * job.request().cores();
            default -> value(name, job, queue, job.submit());
        });
    }

    /** It goes by the request, and few jobs ask for {@code cput}. So by default there is none. */
    double chargeInAdvance(Job job, Partition queue) {
        return charge.applyAsDouble(name -> value(name, job, queue, job.submit()));
    }

    @Override
    public void apply(List<QueueEntry> queue, SchedulerState state) {
        queue.sort(comparator(state, state.usage()));
    }

    Comparator<QueueEntry> comparator(SchedulerState state, Usage usage) {
        Comparator<QueueEntry> within = byShares(usage).thenComparing(byKeys(state));
        return Comparator.comparing(QueueEntry::rank)
                .reversed()
                .thenComparing(
                        (one, other) -> unsorted(one.request.reservation() != null) ? 0 : within.compare(one, other))
                .thenComparing(QueueEntry.ORDER);
    }

    /** The option that tells two jobs of one rank apart, if any does. */
    public Optional<String> tieBreak(QueueEntry one, QueueEntry other, SchedulerState state) {
        if (byShares(state.usage()).compare(one, other) != 0) {
            return Optional.of("fair_share");
        }
        return Optional.of("job_sort_key").filter(any -> byKeys(state).compare(one, other) != 0);
    }

    private Comparator<QueueEntry> byShares(Usage usage) {
        if (!policy.get(FairShareSettings.ON) || !(usage instanceof FairShareUsage shares)) {
            return Comparator.comparingInt(any -> 0);
        }
        Map<Owner, double[]> standings = new HashMap<>();
        return Comparator.comparing(
                entry -> standings.computeIfAbsent(entry.record.owner(), shares::standing), Arrays::compare);
    }

    private Comparator<QueueEntry> byKeys(SchedulerState state) {
        return policy.get(PbsProSettings.JOB_KEYS)
                .comparator(
                        (entry, key) -> value(key.name(), entry.record, entry.partition, state.now(), state.usage()));
    }
}

package org.slipway.model.sched.limits;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.Resource;
import org.slipway.model.cluster.Resources;
import org.slipway.model.policy.Limit;
import org.slipway.model.policy.Limit.Measure;
import org.slipway.model.policy.Limit.Scope;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;

/** What the running jobs have used of the limits. */
public final class LimitTracker {
    private record Bound(LimitSource.Rule rule, Use use) {}

    /** The limits that bind one owner in one partition, and every use that its jobs add to. */
    private record Terms(List<Bound> rules, Set<Use> uses) {}

    private record Subject(Owner owner, String partition, String partitionQos) {}

    private static final class Use {
        final long[] amounts = new long[Measure.values().length];
        /** Cores times the end of the limit, over the jobs. */
        long coreEnds;

        /** A node that several of the jobs share counts once. */
        final Map<Integer, Integer> jobsByNode = new HashMap<>();
    }

    private final List<LimitSource> sources;
    private final Map<Object, Use> uses = new HashMap<>();
    private final Map<Subject, Terms> terms = new HashMap<>();

    private boolean softly;

    public LimitTracker(List<LimitSource> sources) {
        this.sources = sources;
    }

    /** Whether the soft limits hold from now on, or the hard ones. */
    public void applySoft(boolean soft) {
        softly = soft;
    }

    /** Adds a running task to its pools ({@code sign} 1), or takes it out (-1). */
    public void count(Job job, Partition partition, Booking booking, int sign) {
        for (Use use : terms(job, partition).uses()) {
            Stream.of(Measure.JOBS, Measure.CORES, Measure.GPUS, Measure.MEMORY)
                    .forEach(measure -> add(use, measure, sign * amount(measure, job, booking, use)));
            use.coreEnds += sign * amount(Measure.CORES, job, booking, use) * booking.end();
            booking.allocation()
                    .nodes()
                    .forEach(node ->
                            use.jobsByNode.merge(node, sign, (had, more) -> had + more == 0 ? null : had + more));
        }
    }

    @SuppressWarnings("EnumOrdinal") // Only an index, within one run.
    private static long add(Use use, Measure measure, long more) {
        use.amounts[measure.ordinal()] += more;
        return measure == Measure.NODES ? use.jobsByNode.size() : use.amounts[measure.ordinal()];
    }

    /** The limit that stops a job before any nodes are looked for, or null. */
    public @Nullable LimitViolation beforeSearch(Job job, Partition partition) {
        for (Bound bound : terms(job, partition).rules()) {
            LimitSource.Rule rule = bound.rule();
            long used = rule.limit().measure() == Measure.JOBS ? add(bound.use(), Measure.JOBS, 0) : 0;
            long needed = switch (rule.limit().measure()) {
                case JOBS -> 1;
                case SECONDS -> job.shortestLimit();
                case NODES -> job.request().minNodes();
                case CORES, GPUS, MEMORY, CORE_MINUTES_LEFT -> 0;
            };
            Limit limit = softly ? rule.soft() : rule.limit();
            if (used + needed > limit.most()) {
                return new LimitViolation(rule.reason(), limit, rule.holder(), used, needed);
            }
        }
        return null;
    }

    /** The limit that the least a job asks for would break, or null. */
    public @Nullable LimitViolation alone(Job job, Partition partition) {
        LimitViolation before = beforeSearch(job, partition);
        return before != null
                ? before
                : afterSearch(
                        job,
                        partition,
                        new Booking(
                                0,
                                job.shortestLimit(),
                                job.request().cores(),
                                Allocation.of(NodeSet.of(0), new Resources(0, 0, (int)
                                        job.request().gpus())),
                                false),
                        0);
    }

    /** Whether another job's use counts towards the limit that a job breaks. */
    public boolean counts(LimitViolation violation, Job job, Partition partition, Job other, Partition others) {
        return terms(job, partition).rules().stream()
                .anyMatch(bound -> (bound.rule().limit().equals(violation.limit())
                                || bound.rule().soft().equals(violation.limit()))
                        && bound.rule().holder().equals(violation.holder())
                        && terms(other, others).uses().contains(bound.use()));
    }

    /** The limit that a booking would break on top of what runs now, or null. It does not look ahead. */
    public @Nullable LimitViolation afterSearch(Job job, Partition partition, Booking booking, long now) {
        for (Bound bound : terms(job, partition).rules()) {
            LimitSource.Rule rule = bound.rule();
            Measure measure = rule.limit().measure();
            long used = measure == Measure.CORE_MINUTES_LEFT
                    ? (bound.use().coreEnds - add(bound.use(), Measure.CORES, 0) * now) / Times.MINUTE
                    : add(bound.use(), measure, 0);
            long needed = amount(measure, job, booking, bound.use());
            Limit limit = softly ? rule.soft() : rule.limit();
            if (used + needed > limit.most()) {
                return new LimitViolation(rule.reason(), limit, rule.holder(), used, needed);
            }
        }
        return null;
    }

    private static long amount(Measure measure, Job job, Booking booking, Use use) {
        Allocation allocation = booking.allocation();
        return switch (measure) {
            case JOBS -> 1;
            case SECONDS -> job.shortestLimit();
            case CORES -> Math.max(booking.cores(), allocation.total(Resource.CORES));
            case CORE_MINUTES_LEFT ->
                amount(Measure.CORES, job, booking, use) * (booking.end() - booking.start()) / Times.MINUTE;
            case GPUS -> allocation.total(Resource.GPUS);
            case MEMORY -> allocation.total(Resource.MEMORY);
            case NODES ->
                allocation.nodes().stream()
                        .filter(node -> !use.jobsByNode.containsKey(node))
                        .count();
        };
    }

    private Terms terms(Job job, Partition partition) {
        return terms.computeIfAbsent(new Subject(job.owner(), partition.name(), partition.qos()), subject -> {
            Terms found = new Terms(new ArrayList<>(), new LinkedHashSet<>());
            sources.forEach(source -> source.rules(job.owner(), partition).forEach(rule -> bind(rule, found)));
            return found;
        });
    }

    private void bind(LimitSource.Rule rule, Terms found) {
        boolean pooled = rule.limit().scope() != Scope.JOB;
        Use use = pooled ? uses.computeIfAbsent(rule.pool(), pool -> new Use()) : new Use();
        if (pooled) {
            found.uses().add(use);
        }
        if (rule.binds()) {
            found.rules().add(new Bound(rule, use));
        }
    }
}

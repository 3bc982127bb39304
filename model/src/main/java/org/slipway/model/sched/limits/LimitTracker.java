package org.slipway.model.sched.limits;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.policy.Limit;
import org.slipway.model.policy.Limit.Measure;
import org.slipway.model.policy.Limit.Scope;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.Tenancy;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;
import org.slipway.model.workload.Request;

/** What the running jobs have used of the limits. */
public final class LimitTracker {
    private record Bound(LimitSource.Rule rule, Use use) {}

    /** The limits that bind one owner in one partition, and every use that its jobs add to. */
    private record Terms(List<Bound> rules, Set<Use> uses) {}

    private record Subject(Owner owner, String partition, String partitionQos) {}

    private static final class Use {
        final Map<Resource, Long> held = new HashMap<>();
        long jobs;

        /** Cores times the end of the limit, over the jobs. */
        long coreEnds;

        /** A node that several of the jobs share counts once. */
        final Map<Integer, Integer> jobsByNode = new HashMap<>();

        long of(Measure measure, long now) {
            return switch (measure) {
                case JOBS -> jobs;
                case NODES -> jobsByNode.size();
                case SECONDS -> 0;
                case CORE_MINUTES_LEFT -> (coreEnds - of(Measure.CORES, now) * now) / Times.MINUTE;
                default -> held.getOrDefault(measure.resource(), 0L);
            };
        }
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
            use.jobs += sign;
            booking.allocation().kinds().forEach(kind -> use.held.merge(kind, sign * booking.total(kind), Long::sum));
            use.coreEnds += sign * booking.total(Resource.CORES) * booking.end();
            booking.allocation()
                    .nodes()
                    .forEach(node ->
                            use.jobsByNode.merge(node, sign, (had, more) -> had + more == 0 ? null : had + more));
        }
    }

    /** The limit that stops a job before any nodes are looked for, or null. */
    public @Nullable LimitViolation beforeSearch(Job job, Partition partition) {
        for (Bound bound : terms(job, partition).rules()) {
            Measure measure = bound.rule().limit().measure();
            long needed = switch (measure) {
                case JOBS -> 1;
                case SECONDS -> job.shortestLimit();
                case NODES -> job.request().minNodes();
                default -> 0;
            };
            LimitViolation violation = test(bound.rule(), measure == Measure.JOBS ? bound.use().jobs : 0, needed);
            if (violation != null) {
                return violation;
            }
        }
        return null;
    }

    /** The limit that a booking would break on top of what runs now, or null. It does not look ahead. */
    public @Nullable LimitViolation afterSearch(Job job, Partition partition, Booking booking, long now) {
        for (Bound bound : terms(job, partition).rules()) {
            Measure measure = bound.rule().limit().measure();
            long needed = switch (measure) {
                case JOBS -> 1;
                case SECONDS -> job.shortestLimit();
                case NODES ->
                    booking.allocation().nodes().stream()
                            .filter(node -> !bound.use().jobsByNode.containsKey(node))
                            .count();
                case CORE_MINUTES_LEFT ->
                    booking.total(Resource.CORES) * (booking.end() - booking.start()) / Times.MINUTE;
                default -> booking.total(requireNonNull(measure.resource()));
            };
            LimitViolation violation = test(bound.rule(), bound.use().of(measure, now), needed);
            if (violation != null) {
                return violation;
            }
        }
        return null;
    }

    private @Nullable LimitViolation test(LimitSource.Rule rule, long used, long needed) {
        Limit limit = softly ? rule.soft() : rule.limit();
        return used + needed > limit.most()
                ? new LimitViolation(rule.reason(), limit, rule.holder(), used, needed)
                : null;
    }

    /** The limit that the least a job asks for would break, or null. */
    public @Nullable LimitViolation alone(Job job, Partition partition) {
        LimitViolation before = beforeSearch(job, partition);
        Request request = job.request();
        Allocation gpus = Allocation.of(NodeSet.of(0), Resources.NONE.with(Resource.GPUS, request.gpus()));
        Booking least = new Booking(0, job.shortestLimit(), request.cores(), gpus, Tenancy.SHARED);
        return before != null ? before : afterSearch(job, partition, least, 0);
    }

    /** Whether another job's use counts towards the limit that a job breaks. */
    public boolean counts(LimitViolation violation, Job job, Partition partition, Job other, Partition others) {
        return terms(job, partition).rules().stream()
                .anyMatch(bound -> (bound.rule().limit().equals(violation.limit())
                                || bound.rule().soft().equals(violation.limit()))
                        && bound.rule().holder().equals(violation.holder())
                        && terms(other, others).uses().contains(bound.use()));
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

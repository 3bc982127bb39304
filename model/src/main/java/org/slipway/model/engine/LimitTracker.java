package org.slipway.model.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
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
import org.slipway.model.engine.availability.Booking;
import org.slipway.model.engine.priority.ShareTree;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Limit;
import org.slipway.model.policy.Limit.Measure;
import org.slipway.model.policy.Limit.Scope;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;

/** QOS and association limits, and what the running jobs have used of them. */
final class LimitTracker {
    /** Jobs that count together: those of a QOS or an association, perhaps of one user or account in it. */
    private record Pool(boolean ofQos, String name, Scope scope, String member) {}

    /** A limit that binds a job, with the use that it is held against. */
    private record Rule(Limit limit, Limit soft, Use use, Reason reason, String holder) {}

    /** The limits that bind one owner in one partition, and every use that its jobs add to. */
    private record Terms(List<Rule> rules, Set<Use> uses) {}

    private record Subject(Owner owner, String partition, String partitionQos) {}

    private static final class Use {
        final long[] amounts = new long[Measure.values().length];
        /** Cores times the end of the limit, over the jobs. */
        long coreEnds;

        /** A node that several of the jobs share counts once. */
        final Map<Integer, Integer> jobsByNode = new HashMap<>();
    }

    private final Accounting accounting;
    private final ShareTree tree;
    private final Map<Pool, Use> uses = new HashMap<>();
    private final Map<Subject, Terms> terms = new HashMap<>();

    /** Whether soft limits count, as they do until the last stage of a pass. */
    boolean softly;

    LimitTracker(Accounting accounting) {
        this.accounting = accounting;
        tree = new ShareTree(accounting.associations());
    }

    static boolean inForce(Snapshot snapshot) {
        Accounting accounting = snapshot.accounting();
        boolean any = accounting.associations().stream()
                        .anyMatch(one -> !one.limits().isEmpty())
                || accounting.qualities().stream().anyMatch(one -> !one.limits().isEmpty());
        return (any || accounting.anyThrottle(throttle -> true))
                && snapshot.policy().get(Settings.ENFORCE_LIMITS);
    }

    /** Adds a running task to its pools ({@code sign} 1), or takes it out (-1). */
    void count(Job job, Partition partition, Booking booking, int sign) {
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
    @Nullable
    LimitViolation beforeSearch(Job job, Partition partition) {
        for (Rule rule : terms(job, partition).rules()) {
            long used = rule.limit().measure() == Measure.JOBS ? add(rule.use(), Measure.JOBS, 0) : 0;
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
    @Nullable
    LimitViolation alone(Job job, Partition partition) {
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
    boolean counts(LimitViolation violation, Job job, Partition partition, Job other, Partition others) {
        return terms(job, partition).rules().stream()
                .anyMatch(rule ->
                        (rule.limit().equals(violation.limit()) || rule.soft().equals(violation.limit()))
                                && rule.holder().equals(violation.holder())
                                && terms(other, others).uses().contains(rule.use()));
    }

    /** The limit that a booking would break on top of what runs now, or null. Like Slurm, it does not look ahead. */
    @Nullable
    LimitViolation afterSearch(Job job, Partition partition, Booking booking, long now) {
        for (Rule rule : terms(job, partition).rules()) {
            Measure measure = rule.limit().measure();
            long used = measure == Measure.CORE_MINUTES_LEFT
                    ? (rule.use().coreEnds - add(rule.use(), Measure.CORES, 0) * now) / Times.MINUTE
                    : add(rule.use(), measure, 0);
            long needed = amount(measure, job, booking, rule.use());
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
        return terms.computeIfAbsent(new Subject(job.owner(), partition.name(), partition.qos()), this::resolve);
    }

    /** The first definition wins: the partition's QOS, then the job's, then its association and those above it. */
    private Terms resolve(Subject subject) {
        Terms found = new Terms(new ArrayList<>(), new LinkedHashSet<>());
        Set<List<Object>> defined = new HashSet<>();
        Owner owner = subject.owner();
        for (Accounting.Qos qos : Stream.of(subject.partitionQos(), owner.qos())
                .distinct()
                .flatMap(name -> accounting.qos(name).stream())
                .toList()) {
            for (Limit limit : qos.limits()) {
                String member = limit.scope() == Scope.USER
                        ? owner.user()
                        : limit.scope() == Scope.ACCOUNT ? owner.account() : "";
                bind(
                        found,
                        limit,
                        new Pool(true, qos.name(), limit.scope(), member),
                        "QOS " + qos.name(),
                        defined.add(List.of(limit.scope(), limit.measure())));
            }
        }
        int own = tree.placeOf(owner);
        Set<List<Object>> byQos = Set.copyOf(defined);
        for (int place : tree.lineage(own)) {
            for (Limit limit : tree.association(place).limits()) {
                List<Object> kind = List.of(limit.scope(), limit.measure());
                // Group limits hold at every level; the others are handed down until an association sets its own.
                boolean group = limit.scope() == Scope.GROUP;
                bind(
                        found,
                        limit,
                        new Pool(false, Integer.toString(group ? place : own), limit.scope(), ""),
                        tree.association(place).describe(),
                        group ? !byQos.contains(kind) : defined.add(kind));
            }
        }
        bindThrottles(found, subject);
        return found;
    }

    private void bindThrottles(Terms found, Subject subject) {
        for (Accounting.Binding binding : accounting.throttles(subject.owner(), subject.partition())) {
            Limit limit = binding.throttle().limit(false);
            if (!binding.throttle().kind().idle()) {
                Use use = uses.computeIfAbsent(
                        new Pool(
                                false,
                                binding.holder(),
                                limit.scope(),
                                limit.scope() == Scope.USER ? subject.owner().user() : ""),
                        key -> new Use());
                found.uses().add(use);
                found.rules()
                        .add(new Rule(limit, binding.throttle().limit(true), use, Reason.THROTTLED, binding.holder()));
            }
        }
    }

    private void bind(Terms found, Limit limit, Pool pool, String holder, boolean inForce) {
        Use use = limit.scope() == Scope.JOB ? new Use() : uses.computeIfAbsent(pool, key -> new Use());
        if (limit.scope() != Scope.JOB) {
            found.uses().add(use);
        }
        if (inForce) {
            found.rules()
                    .add(new Rule(
                            limit, limit, use, pool.ofQos() ? Reason.QOS_LIMIT : Reason.ASSOCIATION_LIMIT, holder));
        }
    }
}

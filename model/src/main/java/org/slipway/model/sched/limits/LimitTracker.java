package org.slipway.model.sched.limits;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.policy.Limit;
import org.slipway.model.policy.Limit.Form;
import org.slipway.model.policy.Limit.Measure;
import org.slipway.model.policy.Limit.Scope;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.Tenancy;
import org.slipway.model.sched.limits.LimitSource.Tally;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;
import org.slipway.model.workload.Request;

/** What the running jobs have used of the limits. */
public final class LimitTracker {
    /** Amounts that a factor scales are added up in thousandths, so that the order of adding makes no difference. */
    private static final double FINE = 1000;

    private record Bound(LimitSource.Rule rule, Use use) {}

    /** The limits that bind one owner in one partition, and every use that its jobs add to. */
    private record Terms(List<Bound> rules, Set<Use> uses) {}

    private record Subject(Owner owner, String partition, String partitionQos) {}

    /** What one pool's jobs have of one measure. */
    private static final class Use {
        final LimitSource source;
        final Measure measure;

        /** A node that several of the jobs share counts once. */
        final Map<Integer, Integer> jobsByNode = new HashMap<>();

        long held;

        /** What the jobs use each second, and that times the end of each one's limit. */
        long rate;

        BigInteger rateEnds = BigInteger.ZERO;

        @Nullable
        Budget budget;

        double spent;

        Use(LimitSource source, Measure measure) {
            this.source = source;
            this.measure = measure;
        }

        void count(Job job, Partition partition, Booking booking, int sign) {
            Form form = measure.form();
            long amount = form.ofResource() ? source.held(measure.tres(), job, partition, booking) : 1;
            held += sign * amount;
            if (form == Form.MINUTES_LEFT || form.isBudget()) {
                long each = sign * Math.round(amount * source.usageFactor(job) * FINE);
                rate += each;
                rateEnds = rateEnds.add(BigInteger.valueOf(each).multiply(BigInteger.valueOf(booking.end())));
            } else if (measure.equals(Measure.NODES)) {
                booking.allocation()
                        .nodes()
                        .forEach(node ->
                                jobsByNode.merge(node, sign, (had, more) -> had + more == 0 ? null : had + more));
            }
        }

        long minutesLeft(long now) {
            BigInteger left = rateEnds.subtract(BigInteger.valueOf(rate).multiply(BigInteger.valueOf(now)));
            return Math.max(0, (long) (left.doubleValue() / FINE / Times.MINUTE));
        }

        long minutesSpent() {
            return (long) (spent / Times.MINUTE);
        }
    }

    private final List<LimitSource> sources;
    private final Map<Tally, Use> uses = new HashMap<>();
    private final Map<Tally, Use> budgets = new HashMap<>();
    private final Map<Subject, Terms> terms = new HashMap<>();
    private boolean softly;

    public LimitTracker(List<LimitSource> sources) {
        this(sources, Map.of());
    }

    /** Goes on from what {@link #spent} gave. A budget that is not in that is as in the snapshot. */
    public LimitTracker(List<LimitSource> sources, Map<Tally, Double> spent) {
        this.sources = sources;
        for (LimitSource source : sources) {
            source.budgets().forEach((tally, budget) -> {
                Use use = new Use(source, tally.measure());
                use.budget = budget;
                use.spent = spent.getOrDefault(tally, budget.spent());
                budgets.put(tally, use);
            });
        }
        uses.putAll(budgets);
    }

    public boolean anyBudget() {
        return !budgets.isEmpty();
    }

    /** For a checkpoint. */
    public Map<Tally, Double> spent() {
        return budgets.isEmpty()
                ? Map.of()
                : budgets.entrySet().stream().collect(Collectors.toMap(Map.Entry::getKey, one -> one.getValue().spent));
    }

    /** Charges the budgets for what ran between two times. */
    public void advance(long from, long to) {
        if (!budgets.isEmpty()) {
            budgets.values()
                    .forEach(use -> use.spent = requireNonNull(use.budget).after(use.spent, use.rate / FINE, from, to));
        }
    }

    /** Whether the soft limits hold from now on, or the hard ones. */
    public void applySoft(boolean soft) {
        softly = soft;
    }

    /** Adds a running task to its pools ({@code sign} 1), or takes it out (-1). */
    public void count(Job job, Partition partition, Booking booking, int sign) {
        for (Use use : terms(job, partition).uses()) {
            use.count(job, partition, booking, sign);
        }
    }

    /** The limit that stops a job before any nodes are looked for, or null. */
    public @Nullable LimitViolation beforeSearch(Job job, Partition partition, long now) {
        for (Bound bound : terms(job, partition).rules()) {
            Use use = bound.use();
            LimitViolation violation = switch (use.measure.form()) {
                case JOBS -> test(bound, use.held, 1);
                case SECONDS -> test(bound, 0, factored(job.shortestLimit(), job, use));
                case WALL_MINUTES ->
                    ofBudget(bound, use.minutesSpent(), 0, factored(job.shortestLimit(), job, use) / Times.MINUTE, now);
                default ->
                    use.measure.equals(Measure.NODES)
                            ? test(bound, 0, job.request().minNodes())
                            : ofRequest(bound, job);
            };
            if (violation != null) {
                return violation;
            }
        }
        return null;
    }

    private @Nullable LimitViolation ofRequest(Bound bound, Job job) {
        Use use = bound.use();
        return use.source.testsRequest() && use.measure.equals(Measure.CORES)
                ? test(bound, use.held, job.request().cores())
                : null;
    }

    private static long factored(long limit, Job job, Use use) {
        double factor = use.source.timeFactor(job);
        return factor == 1 ? limit : Times.floor((long) (limit * factor), Times.MINUTE);
    }

    /** The limit that a booking would break on top of what runs now, or null. It does not look ahead. */
    public @Nullable LimitViolation afterSearch(Job job, Partition partition, Booking booking, long now) {
        for (Bound bound : terms(job, partition).rules()) {
            Use use = bound.use();
            LimitViolation violation = use.measure.form().ofResource()
                    ? ofResource(
                            bound,
                            job,
                            use.source.needed(use.measure.tres(), job, partition, booking, now),
                            booking,
                            now)
                    : use.measure.form() == Form.JOBS ? test(bound, use.held, 1) : null;
            if (violation != null) {
                return violation;
            }
        }
        return null;
    }

    private @Nullable LimitViolation ofResource(Bound bound, Job job, long amount, Booking booking, long now) {
        Use use = bound.use();
        NodeSet nodes = booking.allocation().nodes();
        long minutes = amount * factored(booking.end() - booking.start(), job, use) / Times.MINUTE;
        // A job that is charged nothing is not held back by what others have used.
        boolean free = use.source.usageFactor(job) == 0;
        return switch (use.measure.form()) {
            case LEAST -> amount < limit(bound).most() ? violation(bound, 0, amount, Times.FOREVER) : null;
            case PER_NODE -> test(bound, 0, amount / Math.max(1, nodes.size()));
            case MINUTES_LEFT -> ofRunMinutes(bound, free ? 0 : use.minutesLeft(now), minutes, now);
            case MINUTES ->
                minutes == 0
                        ? null
                        : ofBudget(bound, free ? 0 : use.minutesSpent(), free ? 0 : use.minutesLeft(now), minutes, now);
            default ->
                use.measure.equals(Measure.NODES)
                        ? test(
                                bound,
                                use.jobsByNode.size(),
                                nodes.stream()
                                        .filter(node -> !use.jobsByNode.containsKey(node))
                                        .count())
                        : test(bound, use.held, amount);
        };
    }

    private @Nullable LimitViolation ofRunMinutes(Bound bound, long left, long needed, long now) {
        LimitViolation violation = test(bound, left, needed);
        if (violation == null || violation.forGood()) {
            return violation;
        }
        double excess = (double) (left + needed - limit(bound).most()) * Times.MINUTE;
        long wait = 1 + (long) (excess * FINE / Math.max(1, bound.use().rate));
        return violation(bound, left, needed, bound.use().source.nextReckoning(now + wait));
    }

    private @Nullable LimitViolation ofBudget(Bound bound, long spent, long pledged, long needed, long now) {
        Use use = bound.use();
        boolean safe = use.source.safe();
        long room = limit(bound).most() - Math.max(1, safe ? pledged + needed : 0);
        if (spent <= room) {
            return null;
        }
        long eases = use.budget == null || room < 0
                ? Times.FOREVER
                : use.budget.fallsTo((room + 1.0) * Times.MINUTE - 1, use.spent, now);
        return violation(
                bound,
                safe ? spent + pledged : spent,
                safe ? needed : 0,
                eases == Times.FOREVER ? eases : use.source.nextReckoning(eases));
    }

    /** A job that needs none of something is not held back by others who have too much. */
    private @Nullable LimitViolation test(Bound bound, long used, long needed) {
        return needed > 0 && used + needed > limit(bound).most() ? violation(bound, used, needed, Times.FOREVER) : null;
    }

    private Limit limit(Bound bound) {
        return softly ? bound.rule().soft() : bound.rule().limit();
    }

    private LimitViolation violation(Bound bound, long used, long needed, long eases) {
        return new LimitViolation(
                bound.rule().reason(), limit(bound), bound.rule().holder(), used, needed, eases);
    }

    /** The limit that the least a job asks for would break however long it waited, or null. */
    public @Nullable LimitViolation alone(Job job, Partition partition) {
        LimitViolation before = beforeSearch(job, partition, 0);
        Request request = job.request();
        int nodes = request.minNodes();
        List<Resource> kinds = request.need().kinds();
        Allocation spread = Allocation.of(
                NodeSet.range(0, nodes),
                node -> Resources.of(kinds, kind -> (request.total(kind) + nodes - 1 - node) / nodes));
        Booking least = new Booking(0, job.shortestLimit(), request.cores(), spread, Tenancy.SHARED);
        LimitViolation found = before != null ? before : afterSearch(job, partition, least, 0);
        return found == null || found.eases() != Times.FOREVER ? null : found;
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
            sources.forEach(source -> source.rules(job.owner(), partition).forEach(rule -> bind(source, rule, found)));
            return found;
        });
    }

    private void bind(LimitSource source, LimitSource.Rule rule, Terms found) {
        Measure measure = rule.limit().measure();
        Use use = new Use(source, measure);
        if (rule.limit().scope() != Scope.JOB) {
            use = requireNonNullElse(uses.putIfAbsent(new Tally(rule.pool(), measure), use), use);
            found.uses().add(use);
        }
        if (rule.binds()) {
            found.rules().add(new Bound(rule, use));
        }
    }
}

package org.slipway.model.schedulers.slurm.accounting;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.Tres;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Accounting.Association;
import org.slipway.model.policy.Accounting.Qos;
import org.slipway.model.policy.Limit;
import org.slipway.model.policy.Limit.Form;
import org.slipway.model.policy.Limit.Measure;
import org.slipway.model.policy.Limit.Scope;
import org.slipway.model.policy.QosOptions.Flag;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.limits.Budget;
import org.slipway.model.sched.limits.LimitSource;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;

/**
 * The limits of QOS and associations. The first definition wins: the partition's QOS, then the job's, then its association
 * and those above it. {@code OverPartQOS} swaps the first two.
 */
public final class AccountingLimits implements LimitSource {
    /** Jobs that count together: those of a QOS or an association, perhaps of one user or account in it. */
    private record Pool(String holder, String member) {}

    private record Subject(Owner owner, String partition) {}

    private final Snapshot site;
    private final Billing billing;
    private final ShareTree tree;
    private final Map<String, Qos> qualities = new HashMap<>();
    private final Map<Subject, List<Rule>> known = new ConcurrentHashMap<>();

    public AccountingLimits(Snapshot site, Billing billing) {
        this.site = site;
        this.billing = billing;
        tree = new ShareTree(site.accounting().associations());
        site.accounting().qualities().forEach(qos -> qualities.putIfAbsent(qos.name(), qos));
    }

    /** Whether any limit that passes a test is in force. */
    public static boolean any(Snapshot site, Predicate<Form> test) {
        Accounting accounting = site.accounting();
        return site.policy().get(Settings.ENFORCE_LIMITS)
                && Stream.concat(
                                accounting.associations().stream().map(Association::limits),
                                accounting.qualities().stream().map(Qos::limits))
                        .flatMap(List::stream)
                        .anyMatch(limit -> test.test(limit.measure().form()));
    }

    Qos qos(String name) {
        return qualities.getOrDefault(name, Qos.UNKNOWN);
    }

    @Override
    public List<Rule> rules(Owner owner, Partition partition) {
        return known.computeIfAbsent(new Subject(owner, partition.name()), first -> {
            boolean over = qos(owner.qos()).has(Flag.OVER_PART_QOS);
            Stream<String> names =
                    over ? Stream.of(owner.qos(), partition.qos()) : Stream.of(partition.qos(), owner.qos());
            return rules(owner, partition, names.distinct().map(this::qos).toList());
        });
    }

    /** Those that hold under some QOS, in their order. */
    List<Rule> rules(Owner owner, Partition partition, List<Qos> ordered) {
        List<Rule> rules = new ArrayList<>();
        Set<List<Object>> defined = new HashSet<>();
        for (Qos qos : ordered) {
            for (Limit limit : qos.limits()) {
                String member = switch (limit.scope()) {
                    case USER -> "user " + owner.user();
                    case ACCOUNT -> "account " + owner.account();
                    default -> "";
                };
                rules.add(new Rule(
                        limit,
                        limit,
                        new Pool(holder(qos), member),
                        Reason.QOS_LIMIT,
                        holder(qos),
                        defined.add(kind(limit))));
            }
        }
        // A QOS's count of jobs for each account also takes the place of the association's for its user.
        if (defined.contains(List.of(Scope.ACCOUNT, Measure.JOBS))) {
            defined.add(List.of(Scope.USER, Measure.JOBS));
        }
        double factor = ordered.stream()
                .mapToDouble(qos -> qos.options().limitFactor())
                .filter(set -> set > 0)
                .findFirst()
                .orElse(1);
        int own = tree.placeOf(owner, partition.name());
        Set<List<Object>> byQos = Set.copyOf(defined);
        for (int place : tree.lineage(own)) {
            Association association = tree.association(place);
            for (Limit given : association.limits()) {
                Limit limit = given.measure().form() == Form.AMOUNT && factor != 1
                        ? new Limit(given.scope(), given.measure(), (long) (given.most() * factor))
                        : given;
                // Group limits hold at every level; the others are handed down until an association sets its own.
                boolean group = limit.scope() == Scope.GROUP;
                boolean binds = group ? !byQos.contains(kind(limit)) : defined.add(kind(limit));
                Pool pool = new Pool(tree.association(group ? place : own).describe(), "");
                rules.add(new Rule(limit, limit, pool, Reason.ASSOCIATION_LIMIT, association.describe(), binds));
            }
        }
        return rules;
    }

    private static String holder(Qos qos) {
        return "QOS " + qos.name();
    }

    private static List<Object> kind(Limit limit) {
        return List.of(limit.scope(), limit.measure());
    }

    /** The values of the limits of one measure that bind a job. */
    public LongStream binding(Job job, Partition partition, Measure measure) {
        return rules(job.owner(), partition).stream()
                .filter(rule -> rule.binds() && rule.limit().measure().equals(measure))
                .mapToLong(rule -> rule.limit().most());
    }

    private boolean whole(Booking booking) {
        return booking.exclusive() || site.wholeNodes();
    }

    @Override
    public long held(Tres tres, Job job, Partition partition, Booking booking) {
        return billing.count(tres, partition, one -> TresCounts.held(one, job, booking, whole(booking)));
    }

    @Override
    public long needed(Tres tres, Job job, Partition partition, Booking booking, long now) {
        boolean later = booking.start() > now;
        return billing.count(tres, partition, one -> TresCounts.tested(one, job, booking, whole(booking), later));
    }

    /** What a task adds to its owner's usage each second. */
    double charge(Job job, RunningTask task) {
        Booking booking = task.booking();
        return usageFactor(job)
                * billing.of(task.partition(), one -> TresCounts.held(one, job, booking, whole(booking)));
    }

    @Override
    public double usageFactor(Job job) {
        return qos(job.owner().qos()).options().usageFactor();
    }

    @Override
    public double timeFactor(Job job) {
        return qos(job.owner().qos()).has(Flag.USAGE_FACTOR_SAFE) ? usageFactor(job) : 1;
    }

    @Override
    public boolean safe() {
        return site.policy().get(MultifactorSettings.SAFE);
    }

    @Override
    public Map<Tally, Budget> budgets() {
        Map<Tally, Budget> budgets = new HashMap<>();
        long halfLife = site.policy().get(MultifactorSettings.HALF_LIFE);
        qualities
                .values()
                .forEach(qos -> addBudgets(
                        budgets, holder(qos), qos.limits(), qos.spent(), qos.has(Flag.NO_DECAY) ? 0 : halfLife));
        site.accounting()
                .associations()
                .forEach(one -> addBudgets(budgets, one.describe(), one.limits(), one.spent(), halfLife));
        return budgets;
    }

    private void addBudgets(
            Map<Tally, Budget> budgets, String holder, List<Limit> limits, Map<Measure, Long> spent, long halfLife) {
        for (Limit limit : limits) {
            if (limit.measure().form().isBudget()) {
                double seconds = (double) spent.getOrDefault(limit.measure(), 0L) * Times.MINUTE;
                budgets.put(
                        new Tally(new Pool(holder, ""), limit.measure()),
                        new Budget(seconds, halfLife, site.policy().get(MultifactorSettings.RESET)::after));
            }
        }
    }

    @Override
    public long nextReckoning(long time) {
        return Times.ceiling(time, site.policy().get(MultifactorSettings.PERIOD));
    }
}

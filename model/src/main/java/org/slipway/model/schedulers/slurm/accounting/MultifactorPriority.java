package org.slipway.model.schedulers.slurm.accounting;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Partition;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Preemption;
import org.slipway.model.policy.QosOptions;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.queue.ObservedPriorities;
import org.slipway.model.sched.queue.Priority;
import org.slipway.model.sched.queue.Usage;
import org.slipway.model.schedulers.slurm.preempt.PreemptorsFirst;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;
import org.slipway.model.schedulers.slurm.settings.PriorityFlags;
import org.slipway.model.schedulers.slurm.settings.TimerSettings;
import org.slipway.model.workload.Job;

/** {@code priority/multifactor}, as the change that edited weights and time make to each {@linkplain ObservedPriorities observed} priority. */
public final class MultifactorPriority implements Priority {
    private final Snapshot base;
    private final Policy policy;
    private final ObservedPriorities seen;
    private final ShareTree tree;
    private final ShareTree observedTree;
    private final Factors observed;
    private final Factors modelled;
    private final FairShare observedShares;
    private final long shareWeight;
    private final long observedShareWeight;
    /** Not a number until it is first wanted, since it takes a look at every waiting job. */
    private volatile double newcomer = Double.NaN;

    private final boolean followsUsage;
    private final boolean onlyRises;
    /** Null where ages grow by the second. */
    private final @Nullable Recalculations steps;

    /** By QOS. Jobs come before those that they may preempt. */
    private final Map<String, Integer> preemptionLevels = new HashMap<>();

    public MultifactorPriority(Scenario scenario) {
        base = scenario.base();
        policy = scenario.edited().policy();
        seen = new ObservedPriorities(scenario);
        if (Settings.preempts(policy)
                && policy.get(Settings.PREEMPT_BY) == Preemption.By.QOS
                && !PreemptorsFirst.inconsistentAt(scenario.edited())) {
            base.accounting()
                    .qualities()
                    .forEach(qos ->
                            preemptionLevels.put(qos.name(), base.accounting().preemptionLevel(qos.name())));
        }
        shareWeight = policy.get(MultifactorSettings.SHARE_WEIGHT);
        observedShareWeight = base.policy().get(MultifactorSettings.SHARE_WEIGHT);
        List<Accounting.Association> known = base.accounting().associations();
        // Observed priorities that already hold a fair share from an unknown tree are better left as they are.
        boolean observesShares =
                observedShareWeight > 0 && base.jobs().stream().anyMatch(job -> job.priority() != Job.NO_PRIORITY);
        observedTree = known.isEmpty() && shareWeight > 0 && !observesShares
                ? ShareTree.equalAmong(base.jobs())
                : new ShareTree(known);
        Accounting edited = scenario.edited().accounting();
        tree = edited.associations().equals(known) || (known.isEmpty() && observesShares)
                ? observedTree
                : new ShareTree(edited.associations());
        observed = new Factors(base, base.policy(), observedTree, new Billing(base.policy(), base));
        modelled = new Factors(
                base.withCluster(scenario.edited().cluster()).withAccounting(edited),
                policy,
                tree,
                new Billing(base.policy(), scenario.edited()));
        observedShares = new FairShare(observedTree, base.policy(), null, true);
        followsUsage = shareWeight > 0
                || edited.qualities().stream().anyMatch(qos -> qos.has(QosOptions.Flag.ENFORCE_USAGE_THRESHOLD));
        steps = TimerSettings.ticking(policy) ? Recalculations.of(policy) : null;
        onlyRises = policy.get(MultifactorSettings.FLAGS).has(PriorityFlags.Flag.INCR_ONLY);
    }

    /** Without weights, priorities only spell out the order of arrival, and a newcomer goes last. */
    private double newcomer() {
        if (Double.isNaN(newcomer)) {
            newcomer = seen.ofNewcomer(
                    job -> observedFixed(job) + observed.aged(job, base.now()) + observedShare(job),
                    observed.weighted());
        }
        return newcomer;
    }

    private double observedFixed(Job job) {
        List<Partition> partitions = base.partitionsOf(job);
        return partitions.isEmpty() ? 0 : observed.fixed(job, partitions.get(0));
    }

    private double observedShare(Job job) {
        return observedShareWeight
                * observedShares.factor(
                        observedTree.size() == 0
                                ? -1
                                : observedTree.placeOf(
                                        job.owner(),
                                        job.partitions().isEmpty()
                                                ? ""
                                                : job.partitions().get(0)));
    }

    @Override
    public Usage usage(Usage.@Nullable Saved saved) {
        boolean asSeen = tree == observedTree
                && MultifactorSettings.classic(base.policy())
                && policy.get(MultifactorSettings.FLAGS).equals(base.policy().get(MultifactorSettings.FLAGS));
        return followsUsage && tree.size() > 0 ? new FairShare(tree, policy, saved, asSeen) : Usage.NONE;
    }

    @Override
    public boolean drifts() {
        return modelled.ages() || shareWeight > 0 || (steps != null && policy.get(MultifactorSettings.SIZE_WEIGHT) > 0);
    }

    /** Jobs that may preempt come first, then those in reservations, and then those of a higher tier. */
    @Override
    public Standing of(Job job, Partition partition, boolean inReservation) {
        long level = preemptionLevels.isEmpty()
                ? 0
                : preemptionLevels.getOrDefault(job.owner().qos(), 0);
        long band = partition.tier() + (inReservation ? 1L << 32 : 0) + (level << 33);
        if (seen.setByHand(job)) {
            return new Fixed(band, (double) job.priority());
        }
        int place = tree.size() == 0 ? -1 : tree.placeOf(job.owner(), partition.name());
        double fixed = modelled.fixed(job, partition);
        if (job.priority() == Job.NO_PRIORITY) {
            return new Parts(this, job, partition, band, place, newcomer() + fixed, modelled.agesFrom(job), 0, 0);
        }
        double anchor = job.priority() + (fixed - observedFixed(seen.original(job)));
        return new Parts(
                this,
                job,
                partition,
                band,
                place,
                anchor,
                modelled.agesFrom(job),
                observed.aged(job, base.now()),
                observedShare(job));
    }

    /** They are kept apart so that unchanged weights give back the observed priority exactly. */
    private record Parts(
            MultifactorPriority rule,
            Job job,
            Partition partition,
            long band,
            int place,
            double anchor,
            long agesFrom,
            double agedAlready,
            double sharedAlready)
            implements Standing {
        @Override
        public Map<String, Double> factors(long now, Usage usage) {
            Map<String, Double> factors = new LinkedHashMap<>();
            factors.put("Age", rule.modelled.aged(job, reckoned(now)));
            factors.put("Fair share", shared(usage));
            factors.putAll(rule.modelled.terms(job, partition));
            if (isNew(now)) {
                factors.merge("Job size", rule.modelled.whileNew(job), Double::sum);
            }
            return factors;
        }

        /** A priority stands from one recalculation to the next. An observed one already lags so. */
        private long reckoned(long now) {
            return rule.steps == null || job.priority() != Job.NO_PRIORITY ? now : rule.steps.lastBy(now);
        }

        private boolean isNew(long now) {
            return reckoned(now) <= agesFrom && rule.steps != null && job.priority() == Job.NO_PRIORITY;
        }

        private double shared(Usage usage) {
            return usage instanceof FairShare fair ? rule.shareWeight * fair.factor(place) : 0;
        }

        @Override
        public double priority(long now, Usage usage) {
            double shared = shared(usage);
            double priority =
                    anchor + (rule.modelled.agedBy(reckoned(now) - agesFrom) - agedAlready) + (shared - sharedAlready);
            if (isNew(now)) {
                priority += rule.modelled.whileNew(job);
            }
            return rule.onlyRises && job.priority() != Job.NO_PRIORITY
                    ? Math.max(priority, (double) job.priority())
                    : priority;
        }
    }
}

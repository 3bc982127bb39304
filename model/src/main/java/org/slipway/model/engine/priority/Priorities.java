package org.slipway.model.engine.priority;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Partition;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Preemption;
import org.slipway.model.policy.QueueOrder;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.maui.MauiSettings;
import org.slipway.model.schedulers.slurm.MultifactorSettings;
import org.slipway.model.workload.Job;

/**
 * A job keeps the priority that it was observed with, plus the modelled change from edited weights and from time. What
 * is not modelled, such as a site factor or a nice value, thus stays as it was.
 */
public final class Priorities {
    /**
     * The parts of a job's priority. They are kept apart so that unchanged weights give back the observed one exactly.
     *
     * @param band a higher band comes first, whatever the priority
     * @param place its owner's in the tree of shares
     * @param fixed whether it was set by hand, and is the anchor alone
     */
    public record Standing(
            long band,
            double anchor,
            double offset,
            double agedAlready,
            double sharedAlready,
            int place,
            String partition,
            boolean fixed) {}

    private final Snapshot base;
    private final Policy policy;
    private final QueueOrder order;
    private final ShareTree tree;
    private final ShareTree observedTree;
    private final Set<String> setByHand = new HashSet<>();

    /** By id, the jobs whose size or partition was edited, as they were when their priority was observed. */
    private final Map<String, Job> originals = new HashMap<>();

    private final Factors observed;
    private final Factors modelled;
    private final FairShare observedShares;
    /** By QOS. Jobs come before those that they may preempt. */
    private final Map<String, Integer> preemptionLevels = new HashMap<>();

    /** Null unless the order is Maui's; the second also unless the snapshot's is. */
    private final @Nullable MauiFactors maui;

    private final @Nullable MauiFactors observedMaui;
    private final @Nullable Usage observedUsage;
    private final long shareWeight;
    private final long observedShareWeight;
    /** The part of its priority that the factors do not explain, for a job that has no observed priority. */
    private final double newcomer;

    public Priorities(Scenario scenario) {
        base = scenario.base();
        policy = scenario.edited().policy();
        order = policy.get(Settings.ORDER);
        if (Settings.preempts(policy) && policy.get(Settings.PREEMPT_BY) == Preemption.By.QOS) {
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
        observed = new Factors(base, base.policy(), observedTree);
        modelled = new Factors(base.withCluster(scenario.edited().cluster()).withAccounting(edited), policy, tree);
        observedShares = new FairShare(observedTree, base.policy(), null);
        scenario.edits().forEach(this::note);
        maui = MauiSettings.orders(policy) ? new MauiFactors(base, policy) : null;
        observedMaui = maui != null && MauiSettings.orders(base.policy()) ? new MauiFactors(base, base.policy()) : null;
        observedUsage = MauiSettings.tracksUsage(base.policy()) ? new WindowedUsage(base, base.policy(), null) : null;
        double[] seen = base.jobs().stream()
                .filter(job -> job.priority() != Job.NO_PRIORITY && job.running() == null)
                .mapToDouble(job -> job.priority() - explained(job))
                .sorted()
                .toArray();
        // Without weights, priorities only spell out the order of arrival, and a newcomer goes last.
        newcomer = seen.length == 0 || (maui != null && observedMaui == null)
                ? 0
                : seen[observed.weighted() || maui != null ? seen.length / 2 : 0];
    }

    private void note(Edit edit) {
        if (edit instanceof JobEdit.SetPriority set) {
            setByHand.add(set.job());
        } else if (edit instanceof JobEdit.Resize || edit instanceof JobEdit.Move) {
            base.jobs().stream()
                    .filter(job -> job.answersTo(((JobEdit) edit).job()))
                    .forEach(job -> originals.put(job.id(), job));
        }
    }

    /** A job's priority at the snapshot's time, from the site's weights alone. */
    public double explained(Job job) {
        if (observedMaui != null) {
            return observedMaui.priority(
                    job,
                    base.partitionsOf(job).stream()
                            .map(Partition::name)
                            .findFirst()
                            .orElse(""),
                    base.now(),
                    observedUsage);
        }
        return observedFixed(job)
                + observed.aged(job, base.now())
                + observedShareWeight * observedShares.factor(observedTree.placeOf(job.owner()));
    }

    private double observedFixed(Job job) {
        List<Partition> partitions = base.partitionsOf(job);
        return partitions.isEmpty() ? 0 : observed.fixed(job, partitions.get(0));
    }

    /** The usage to follow in a run, from the snapshot's or a saved one; null where it has no weight. */
    public @Nullable Usage usage(Usage.@Nullable Saved saved) {
        if (maui != null) {
            return MauiSettings.tracksUsage(policy) ? new WindowedUsage(base, policy, saved) : null;
        }
        return shareWeight > 0 && tree.size() > 0 ? new FairShare(tree, policy, saved) : null;
    }

    /** Whether the order can change while nothing but time passes. */
    public boolean drift() {
        return maui != null || (order == QueueOrder.PRIORITY && (modelled.ages() || shareWeight > 0));
    }

    /** A job's standing in one partition, with all that does not depend on the time worked out. */
    public Standing of(Job job, Partition partition, boolean inReservation) {
        long band = job.gates().forced()
                ? Long.MAX_VALUE
                : order != QueueOrder.PRIORITY
                        ? 0
                        : partition.tier()
                                + (inReservation ? 1L << 32 : 0)
                                + ((long) preemptionLevels.getOrDefault(
                                                job.owner().qos(), 0)
                                        << 33);
        int place = tree.size() == 0 ? -1 : tree.placeOf(job.owner());
        if (!setByHand.isEmpty() && job.names().stream().anyMatch(setByHand::contains)) {
            return new Standing(band, (double) job.priority(), 0, 0, 0, place, partition.name(), true);
        }
        if (maui != null) {
            // A priority that another formula gave says nothing about Maui's.
            return new Standing(
                    band,
                    job.priority() == Job.NO_PRIORITY || observedMaui == null
                            ? newcomer
                            : job.priority() - explained(job),
                    0,
                    0,
                    0,
                    place,
                    partition.name(),
                    false);
        }
        if (job.priority() == Job.NO_PRIORITY) {
            return new Standing(band, newcomer, modelled.fixed(job, partition), 0, 0, place, partition.name(), false);
        }
        return new Standing(
                band,
                (double) job.priority(),
                modelled.fixed(job, partition) - observedFixed(originals.getOrDefault(job.id(), job)),
                observed.aged(job, base.now()),
                observedShareWeight
                        * observedShares.factor(observedTree.size() == 0 ? -1 : observedTree.placeOf(job.owner())),
                place,
                partition.name(),
                false);
    }

    public double priority(Job job, Standing standing, long now, @Nullable Usage shares) {
        if (standing.fixed()) {
            return standing.anchor();
        }
        if (maui != null) {
            return standing.anchor() + maui.priority(job, standing.partition(), now, shares);
        }
        double shared = shares instanceof FairShare fair ? shareWeight * fair.factor(standing.place()) : 0;
        return standing.anchor()
                + standing.offset()
                + (modelled.aged(job, now) - standing.agedAlready())
                + (shared - standing.sharedAlready());
    }

    /** Within a band, a higher rank comes first. */
    public double rank(Job job, Standing standing, long now, @Nullable Usage shares) {
        return switch (order) {
            case PRIORITY, MAUI -> priority(job, standing, now, shares);
            case ARRIVAL -> 0;
            case SHORTEST -> (double) -job.limit();
            case LONGEST -> (double) job.limit();
            case SMALLEST -> -job.request().cores();
            case LARGEST -> job.request().cores();
        };
    }
}

package org.slipway.model.schedulers.slurm.preempt;

import static java.util.Objects.requireNonNullElse;

import java.util.Comparator;
import java.util.HashMap;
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
import org.slipway.model.sched.PreemptionRule;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.SchedulerState;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.sched.queue.Tasks;
import org.slipway.model.schedulers.slurm.settings.PreemptSettings;
import org.slipway.model.schedulers.slurm.settings.PreemptSettings.ByPriority;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** {@code preempt/partition_prio} and {@code preempt/qos}. */
public final class TierOrQosPreemption implements PreemptionRule {
    private final Policy policy;
    private final Preemption usual;

    /** A capture prints the site's mode for a partition that has none, so such a one follows an edit of the site's. */
    private final Preemption capturedUsual;

    private final boolean byQos;
    private final boolean within;
    private final boolean lowerOnly;
    private final long exemptPriority;
    private final int lowestTier;
    private final boolean suspends;
    private final Map<String, Accounting.Qos> qualities = new HashMap<>();
    private final Map<String, Integer> levels = new HashMap<>();
    private final ExemptTimes exempt;
    private final ExemptTimes capturedExempt;
    private final VictimChoice choice;

    public TierOrQosPreemption(Scenario scenario) {
        Snapshot site = scenario.edited();
        policy = site.policy();
        usual = policy.get(Settings.PREEMPTION);
        capturedUsual = scenario.base().policy().get(Settings.PREEMPTION);
        byQos = policy.get(Settings.PREEMPT_BY) == Preemption.By.QOS;
        ByPriority byPriority = policy.get(PreemptSettings.BY_PRIORITY);
        within = byPriority == ByPriority.WITHIN || byPriority == ByPriority.ALWAYS;
        lowerOnly = byPriority == ByPriority.ONLY || byPriority == ByPriority.ALWAYS;
        exemptPriority = policy.get(PreemptSettings.EXEMPT_PRIORITY);
        List<Partition> partitions = site.cluster().partitions();
        lowestTier = partitions.stream()
                .filter(Partition::preemptible)
                .mapToInt(Partition::tier)
                .min()
                .orElse(Integer.MAX_VALUE);
        for (Accounting.Qos qos : site.accounting().qualities()) {
            qualities.putIfAbsent(qos.name(), qos);
            levels.put(qos.name(), byQos ? site.accounting().preemptionLevel(qos.name()) : 0);
        }
        suspends = byQos
                ? usual == Preemption.SUSPEND
                        || qualities.values().stream().anyMatch(qos -> qos.whenPreempted() == Preemption.SUSPEND)
                : partitions.stream().anyMatch(partition -> modeOf(partition) == Preemption.SUSPEND);
        exempt = new ExemptTimes(site);
        capturedExempt = new ExemptTimes(scenario.base());
        choice = new VictimChoice(policy, site.wholeNodes());
    }

    private Accounting.Qos qos(Job job) {
        return qualities.getOrDefault(job.owner().qos(), Accounting.Qos.UNKNOWN);
    }

    private boolean preemptsWithin(Job job) {
        return within || qos(job).has(QosOptions.Flag.WITHIN);
    }

    @Override
    public boolean mayPreemptAny(Job job, Partition partition) {
        return byQos ? !qos(job).preempts().isEmpty() || preemptsWithin(job) : partition.tier() > lowestTier;
    }

    @Override
    public boolean mayPreempt(QueueEntry entry, RunningTask task, SchedulerState state) {
        Job other = state.setup.tasks.job(task.job());
        boolean sameQos =
                byQos && entry.record.owner().qos().equals(other.owner().qos());
        boolean outranks = !byQos
                ? task.partition().tier() < entry.partition.tier()
                : sameQos
                        ? preemptsWithin(other)
                        : qos(entry.record).preempts().contains(other.owner().qos());
        return outranks
                && mode(other, task.partition()) != Preemption.OFF
                && (exemptPriority == Settings.UNLIMITED || state.priority(task) <= exemptPriority)
                && (!(sameQos || lowerOnly || entry.partition.yielding().byPriority())
                        || state.priority(task) + (byQos ? 1 : 0) <= state.priority(entry));
    }

    @Override
    public long exemptUntil(Job job, RunningTask task) {
        return mode(job, task.partition()) == Preemption.SUSPEND ? Times.NONE : endOfExemption(job, task);
    }

    /** An exempt job is on no list of victims, but gang scheduling lets a higher tier have its cores all the same. */
    @Override
    public boolean yieldsLast(Job job, RunningTask task, long now) {
        return endOfExemption(job, task) > now;
    }

    /** The time that Slurm printed counts where the capture does not explain it, as when it lacks the QOS. */
    private long endOfExemption(Job job, RunningTask task) {
        long start = task.booking().start();
        long printed = task.tenure().exemptUntil();
        return printed == Times.NONE || printed == start + capturedExempt.of(job, task.partition())
                ? start + exempt.of(job, task.partition())
                : printed;
    }

    @Override
    public @Nullable Clearing choose(List<RunningTask> candidates, Tasks tasks, Trial trial) {
        Comparator<RunningTask> order = policy.get(PreemptSettings.YOUNGEST_FIRST)
                ? Comparator.comparingLong(task -> -task.booking().start())
                : Comparator.<RunningTask>comparingLong(task -> byQos
                                ? Math.min(0xFFFF, qos(tasks.job(task.job())).priority())
                                : task.partition().tier())
                        .thenComparingInt(
                                task -> task.booking().allocation().nodes().size());
        return choice.among(
                candidates.stream()
                        .sorted(order.thenComparingInt(RunningTask::task))
                        .toList(),
                trial);
    }

    @Override
    public Preemption mode(Job victim, Partition partition) {
        Preemption mode = byQos ? requireNonNullElse(qos(victim).whenPreempted(), usual) : modeOf(partition);
        return mode == Preemption.REQUEUE && !victim.gates().terms().requeues() ? Preemption.CANCEL : mode;
    }

    private Preemption modeOf(Partition partition) {
        Preemption own = switch (partition.yielding().mode()) {
            case USUAL -> usual;
            case OFF -> Preemption.OFF;
            case REQUEUE -> Preemption.REQUEUE;
            case CANCEL -> Preemption.CANCEL;
            case SUSPEND -> Preemption.SUSPEND;
        };
        return own == capturedUsual && own != Preemption.OFF ? usual : own;
    }

    @Override
    public long grace(Job victim, Partition partition) {
        // Under gang scheduling the job of the higher tier is started at once, and its victims are killed to make way.
        boolean atOnce = policy.get(Settings.TIME_SLICE) > 0 && policy.get(Settings.SHARE_NODES);
        return byQos
                ? qos(victim).options().graceTime()
                : atOnce ? 0 : partition.yielding().grace();
    }

    @Override
    public long patience() {
        return policy.get(PreemptSettings.PATIENCE);
    }

    @Override
    public boolean reclaimsLicences() {
        return policy.get(PreemptSettings.RECLAIM_LICENCES);
    }

    @Override
    public boolean suspends() {
        return suspends;
    }

    @Override
    public long level(Job job, Partition partition) {
        return byQos ? levels.getOrDefault(job.owner().qos(), 0) : partition.tier();
    }
}

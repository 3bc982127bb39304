package org.slipway.model.schedulers.slurm.accounting;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.slipway.model.policy.Limit;
import org.slipway.model.policy.Policy;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.Ageing;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.SchedulerState;
import org.slipway.model.sched.StandardGate;
import org.slipway.model.sched.limits.LimitSource.Rule;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;
import org.slipway.model.schedulers.slurm.settings.PriorityFlags;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Gates;
import org.slipway.model.workload.Owner;

/** A job gains age only while it is eligible, and within the limits on how many jobs may do so at once. */
final class Accrual implements Ageing {
    /** Those that already gain age keep their places, and the others get theirs in the order of submission. */
    private static final Comparator<QueueEntry> TURN = Comparator.<QueueEntry, Boolean>comparing(
                    entry -> entry.record.gates().accrues() == Times.FOREVER)
            .thenComparingLong(entry -> entry.record.submit())
            .thenComparingInt(entry -> entry.job);

    private final AccountingLimits limits;
    private final boolean limited;
    private final Map<List<Object>, List<Rule>> known = new ConcurrentHashMap<>();

    Accrual(Snapshot site, AccountingLimits limits) {
        this.limits = limits;
        limited = AccountingLimits.any(site, form -> form == Limit.Form.ACCRUING);
    }

    static boolean matters(Policy policy) {
        return policy.get(MultifactorSettings.AGE_WEIGHT) > 0
                && !policy.get(MultifactorSettings.FLAGS).has(PriorityFlags.Flag.ACCRUE_ALWAYS);
    }

    @Override
    public List<Integer> paused(SchedulerState state) {
        List<Integer> paused = new ArrayList<>();
        List<QueueEntry> eligible = new ArrayList<>();
        for (QueueEntry entry : state.queue()) {
            Gates gates = entry.record.gates();
            // Before its begin time a job has no age to gain.
            if (entry.option != 0 || gates.begin() > state.now()) {
                continue;
            }
            if (gates.held()
                    || (!gates.dependency().conditions().isEmpty()
                            && StandardGate.DEPENDENCY.beforeSearch(entry, state) != null)) {
                paused.add(entry.job);
            } else if (limited) {
                eligible.add(entry);
            }
        }
        eligible.sort(TURN);
        Map<Object, Long> accruing = new HashMap<>();
        for (QueueEntry entry : eligible) {
            List<Rule> rules = rules(entry);
            long room = rules.stream()
                    .filter(Rule::binds)
                    .mapToLong(rule -> rule.limit().most() - accruing.getOrDefault(rule.pool(), 0L))
                    .min()
                    .orElse(Long.MAX_VALUE);
            long tasks = Math.min(room, state.waitingTasks(entry.job));
            if (tasks <= 0) {
                paused.add(entry.job);
            } else {
                rules.stream().map(Rule::pool).distinct().forEach(pool -> accruing.merge(pool, tasks, Long::sum));
            }
        }
        return paused;
    }

    /** The partition's QOS plays no part. One limit binds: the least of the nearest holder that has any. */
    private List<Rule> rules(QueueEntry entry) {
        Owner owner = entry.record.owner();
        return known.computeIfAbsent(List.of(owner, entry.partition.name()), first -> {
            List<Rule> all = limits.rules(owner, entry.partition, List.of(limits.qos(owner.qos()))).stream()
                    .filter(rule -> rule.limit().measure().form() == Limit.Form.ACCRUING)
                    .toList();
            Optional<Rule> binding = all.stream()
                    .filter(rule -> rule.holder().equals(all.get(0).holder()))
                    .min(Comparator.comparingLong(rule -> rule.limit().most()));
            return all.stream()
                    .map(rule -> new Rule(
                            rule.limit(),
                            rule.soft(),
                            rule.pool(),
                            rule.reason(),
                            rule.holder(),
                            binding.equals(Optional.of(rule))))
                    .toList();
        });
    }
}

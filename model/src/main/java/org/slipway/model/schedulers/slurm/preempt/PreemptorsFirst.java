package org.slipway.model.schedulers.slurm.preempt;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Preemption;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.Scheduler;
import org.slipway.model.sched.SchedulerState;
import org.slipway.model.sched.queue.Reason;

/**
 * Slurm's order of the queue under {@code preempt/qos}: a job comes before one that it may preempt, and otherwise by
 * priority. Where a third QOS has to do with neither, that is no consistent order, and the result is whatever the
 * merge sort of the C library makes of the jobs as they were submitted.
 */
public final class PreemptorsFirst implements Scheduler.Rearrangement {
    private static final Set<Reason> NOT_QUEUED = Set.of(
            Reason.HELD,
            Reason.DEPENDENCY,
            Reason.BEGIN_TIME,
            Reason.THROTTLE,
            Reason.PARTITION_DOWN,
            Reason.PARTITION_LIMIT);

    private final Map<String, List<String>> victims = new HashMap<>();

    public PreemptorsFirst(Accounting accounting) {
        accounting.qualities().forEach(qos -> victims.put(qos.name(), qos.preempts()));
    }

    /** Whether the order is needed: the jobs' QOS do not fall into levels, each of which preempts all those below. */
    public static boolean inconsistentAt(Snapshot site) {
        if (!Settings.preempts(site.policy()) || site.policy().get(Settings.PREEMPT_BY) != Preemption.By.QOS) {
            return false;
        }
        Accounting accounting = site.accounting();
        PreemptorsFirst order = new PreemptorsFirst(accounting);
        Map<String, Integer> levels = site.jobs().stream()
                .map(job -> job.owner().qos())
                .distinct()
                .collect(Collectors.toMap(name -> name, accounting::preemptionLevel));
        return levels.entrySet().stream()
                .anyMatch(upper -> levels.entrySet().stream()
                        .anyMatch(lower -> upper.getValue() > lower.getValue()
                                && !order.preempts(upper.getKey(), lower.getKey())));
    }

    private boolean preempts(String qos, String other) {
        return !qos.equals(other) && victims.getOrDefault(qos, List.of()).contains(other);
    }

    /** Jobs that Slurm leaves out of its queue keep their places. */
    @Override
    public void apply(List<QueueEntry> queue, SchedulerState state) {
        int[] places = IntStream.range(0, queue.size())
                .filter(place -> queued(queue.get(place), state))
                .toArray();
        List<QueueEntry> asSubmitted = IntStream.of(places)
                .mapToObj(queue::get)
                .sorted(Comparator.comparingLong((QueueEntry entry) -> entry.record.submit())
                        .thenComparingInt(entry -> entry.job)
                        .thenComparingInt(entry -> entry.option))
                .toList();
        List<QueueEntry> sorted = mergeSorted(asSubmitted);
        for (int i = 0; i < places.length; i++) {
            queue.set(places[i], sorted.get(i));
        }
    }

    private static boolean queued(QueueEntry entry, SchedulerState state) {
        Reason obstacle = entry.obstacle(state);
        return obstacle == null || !NOT_QUEUED.contains(obstacle);
    }

    /** Java's own sort refuses an inconsistent order, and would split the list elsewhere. */
    private List<QueueEntry> mergeSorted(List<QueueEntry> entries) {
        if (entries.size() < 2) {
            return entries;
        }
        Deque<QueueEntry> left = new ArrayDeque<>(mergeSorted(entries.subList(0, entries.size() / 2)));
        Deque<QueueEntry> right = new ArrayDeque<>(mergeSorted(entries.subList(entries.size() / 2, entries.size())));
        List<QueueEntry> merged = new ArrayList<>(entries.size());
        while (!left.isEmpty() && !right.isEmpty()) {
            merged.add(before(left.element(), right.element()) ? left.remove() : right.remove());
        }
        merged.addAll(left);
        merged.addAll(right);
        return merged;
    }

    private boolean before(QueueEntry a, QueueEntry b) {
        String first = a.record.owner().qos();
        String second = b.record.owner().qos();
        return preempts(first, second) || (!preempts(second, first) && QueueEntry.ORDER.compare(a, b) <= 0);
    }
}

package org.slipway.model.explain.overview;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.workload.Job;

/**
 * Who waits, and for how long since submission. An array counts as one job.
 *
 * @param longest the few that have waited longest, in that order
 * @param users those with the most jobs first
 * @param reasons the commonest first
 */
public record Backlog(
        int jobs,
        long tasks,
        long medianWait,
        List<Waiter> longest,
        List<Count<String>> users,
        List<Count<Reason>> reasons) {
    private static final int LONGEST = 5;

    /** A waiting job. Its {@code start} is its promise, or {@link Times#NONE}. */
    public record Waiter(Job job, int tasks, long waited, Reason reason, long start, boolean doubted) {}

    /** So many jobs have something in common. */
    public record Count<K>(K key, int jobs) {}

    /** Of jobs that are in order, the longest wait first. */
    static Backlog of(List<Waiter> waiters) {
        int jobs = waiters.size();
        long median = jobs == 0
                ? 0
                : (waiters.get((jobs - 1) / 2).waited() + waiters.get(jobs / 2).waited()) / 2;
        return new Backlog(
                jobs,
                waiters.stream().mapToLong(Waiter::tasks).sum(),
                median,
                waiters.stream().limit(LONGEST).toList(),
                counts(waiters, waiter -> waiter.job().owner().user()),
                counts(waiters, Waiter::reason));
    }

    private static <K> List<Count<K>> counts(List<Waiter> waiters, Function<Waiter, K> key) {
        Map<K, Integer> counts = new LinkedHashMap<>();
        waiters.forEach(waiter -> counts.merge(key.apply(waiter), 1, Integer::sum));
        return counts.entrySet().stream()
                .map(count -> new Count<>(count.getKey(), count.getValue()))
                .sorted(Comparator.comparingInt(count -> -count.jobs()))
                .toList();
    }
}

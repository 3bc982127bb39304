package org.slipway.model.study;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slipway.model.explain.doctor.Doctor;
import org.slipway.model.explain.doctor.Finding;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/**
 * What is kept of a finished run to judge a policy by.
 *
 * @param longestWaits by the title of each partition, QOS, account and size
 * @param findings what the doctor finds of the settings halfway through a replayed history, whose snapshot is too empty to show it
 */
public record Score(Metrics metrics, Map<String, Long> longestWaits, Set<Finding.Kind> findings) {
    /** Over the time that a future covers. A wait that begins in it counts in full among the longest. */
    public static Score of(Run run, AssumedFuture future) {
        return new Score(
                future.metrics(run), longestWaits(run), run.snapshot().replays() ? findingsHalfway(run) : Set.of());
    }

    private static Map<String, Long> longestWaits(Run run) {
        Map<String, Long> byGroup = new TreeMap<>();
        for (Grouping grouping : Grouping.values()) {
            Map<String, IntStream.Builder> named = Group.tasksByName(run, grouping);
            named.remove("");
            named.forEach((name, tasks) -> byGroup.put(
                    grouping.title(name),
                    tasks.build().mapToLong(task -> waited(run, task)).reduce(0, Math::max)));
        }
        return byGroup;
    }

    private static long waited(Run run, int task) {
        Job job = run.tasks().recordOf(task);
        return run.start(task) == Times.NONE || job.running() != null ? 0 : run.start(task) - job.submit();
    }

    private static Set<Finding.Kind> findingsHalfway(Run run) {
        long[] submits =
                run.tasks().jobs().stream().mapToLong(Job::submit).sorted().toArray();
        long halfway = submits.length == 0 ? run.begin() : Math.max(run.begin(), submits[submits.length / 2]);
        return Doctor.ofSettings(run, run.planAt(halfway)).stream()
                .map(Finding::kind)
                .collect(Collectors.toSet());
    }

    public double get(Metric metric) {
        return metrics.values().getOrDefault(metric, 0.0);
    }
}

package org.slipway.model.study;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/**
 * One job in both a record and its replay.
 *
 * @param start in the replay, or {@link Times#NONE}
 */
public record Replayed(Recorded real, long start) {
    /** Without those that ran when the replay began, which were given their real starts. */
    public static List<Replayed> of(Run run, List<Recorded> record) {
        if (record.isEmpty()) {
            return List.of();
        }
        Map<String, Long> starts = new HashMap<>();
        List<Job> jobs = run.tasks().jobs();
        IntStream.range(0, jobs.size())
                .forEach(job ->
                        starts.put(jobs.get(job).id(), run.start(run.tasks().first(job))));
        return record.stream()
                .filter(real -> real.job().running() == null
                        && starts.containsKey(real.job().id()))
                .map(real -> new Replayed(real, starts.getOrDefault(real.job().id(), Times.NONE)))
                .toList();
    }

    public boolean started() {
        return start != Times.NONE;
    }

    public long waited() {
        return start - real.submit();
    }

    /** How much later it starts than it did. */
    public long miss() {
        return start - real.start();
    }

    public static double meanWait(List<Replayed> pairs) {
        return pairs.stream().mapToLong(Replayed::waited).average().orElse(0);
    }
}

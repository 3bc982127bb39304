package org.slipway.model.explain.slips;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.slipway.model.scenario.Input;
import org.slipway.model.workload.Job;

/**
 * How the promises moved from {@code from} until {@code until}. A run, a series of snapshots and a log give the same.
 *
 * @param jobs what a job's number stands for
 * @param staircases of the jobs whose promise ever moved, where they were asked for
 */
public record PromiseHistory(
        List<Job> jobs, long from, long until, List<Slip> slips, Map<Integer, List<Promised>> staircases) {
    /** A number of slips, and the delay that they add up to. Moves to an earlier start are not set against it. */
    public record Total(int slips, long delay) {
        Total plus(Total other) {
            return new Total(slips + other.slips, delay + other.delay);
        }
    }

    /** From the series of snapshots that was opened, or else from the log. */
    public static PromiseHistory observed(Input input) {
        return input.others().isEmpty() ? LogSlips.of(input) : SeriesSlips.of(input.series());
    }

    /** The largest delay first. */
    public Map<Cause, Total> byCause() {
        return totals(slip -> slip.blame().cause());
    }

    /** The worst job first. */
    public Map<Integer, Total> byJob() {
        return totals(Slip::job);
    }

    private <K> Map<K, Total> totals(Function<Slip, K> key) {
        Map<K, Total> totals = new LinkedHashMap<>();
        slips.forEach(slip -> totals.merge(key.apply(slip), new Total(1, slip.delay()), Total::plus));
        Map<K, Total> ranked = new LinkedHashMap<>();
        totals.entrySet().stream()
                .sorted(Comparator.comparingLong(entry -> -entry.getValue().delay()))
                .forEach(entry -> ranked.put(entry.getKey(), entry.getValue()));
        return ranked;
    }

    public List<Promised> staircase(int job) {
        return staircases.getOrDefault(job, List.of());
    }
}

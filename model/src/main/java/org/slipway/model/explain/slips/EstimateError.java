package org.slipway.model.explain.slips;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.slipway.model.scenario.Input;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/**
 * How far the scheduler's estimates that looked up to {@code lead} seconds ahead were from the real starts.
 *
 * @param lead the longest of the group, or {@link Times#FOREVER}
 * @param median of the real start minus the estimate, so that it is negative where jobs started sooner
 * @param typical the median of the error's size
 * @param late how many started over a minute after their estimate
 */
public record EstimateError(long lead, int estimates, long median, long typical, int late) {
    private static final NavigableSet<Long> LEADS =
            new TreeSet<>(List.of(10 * Times.MINUTE, Times.HOUR, 6 * Times.HOUR, Times.DAY, Times.FOREVER));

    /** For the jobs whose start some snapshot of the series shows. Groups with no estimate are left out. */
    public static List<EstimateError> of(List<Input> series) {
        Map<String, Long> starts = new HashMap<>();
        for (Input input : series) {
            starts.putAll(input.observations().endedStarts());
            for (Job job : input.snapshot().jobs()) {
                Optional.ofNullable(job.running()).ifPresent(running -> starts.put(job.id(), running.start()));
            }
        }
        Map<Long, List<Long>> errors = new TreeMap<>();
        for (Input input : series) {
            long now = input.snapshot().now();
            input.observations().estimates().forEach((job, estimate) -> {
                Long start = starts.get(job);
                if (start != null && start >= now) {
                    errors.computeIfAbsent(LEADS.ceiling(estimate - now), lead -> new ArrayList<>())
                            .add(start - estimate);
                }
            });
        }
        List<EstimateError> groups = new ArrayList<>();
        errors.forEach((lead, all) -> {
            int late = (int) all.stream().filter(error -> error > Times.MINUTE).count();
            groups.add(new EstimateError(
                    lead, all.size(), median(all.stream()), median(all.stream().map(Math::abs)), late));
        });
        return groups;
    }

    private static long median(Stream<Long> values) {
        List<Long> sorted = values.sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    /** Such as {@code 10m to 1h}. */
    public String leadText() {
        Long shorter = LEADS.lower(lead);
        return shorter == null
                ? "up to " + Durations.brief(lead)
                : lead == Times.FOREVER
                        ? "over " + Durations.brief(shorter)
                        : Durations.brief(shorter) + " to " + Durations.brief(lead);
    }

    public String medianText() {
        return median == 0 ? "on time" : Durations.brief(Math.abs(median)) + (median > 0 ? " late" : " early");
    }
}

package org.slipway.model.scenario;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What the real scheduler said, and what in its jobs is beyond the model, all by job id. The engine never sees any of it.
 *
 * @param version the scheduler's own, or empty
 * @param estimates its expected starts
 * @param plannedNodes the host lists that go with those
 * @param reasons its codes for why jobs wait
 * @param endedStarts when the jobs that are listed as ended had started
 */
public record Observations(
        String version,
        Map<String, Long> estimates,
        Map<String, List<String>> notModelled,
        Map<String, String> plannedNodes,
        Map<String, String> reasons,
        Map<String, Long> endedStarts) {
    public static final Observations NONE = new Observations("", Map.of(), Map.of(), Map.of(), Map.of(), Map.of());

    public Observations {
        estimates = inOrder(estimates);
        notModelled = inOrder(notModelled);
        plannedNodes = inOrder(plannedNodes);
        reasons = inOrder(reasons);
        endedStarts = inOrder(endedStarts);
    }

    private static <T> Map<String, T> inOrder(Map<String, T> byJob) {
        return Collections.unmodifiableMap(new LinkedHashMap<>(byJob));
    }

    /** What is not modelled of one job, as a phrase; empty if nothing. */
    public String notModelled(String job) {
        return String.join("; ", notModelled.getOrDefault(job, List.of()));
    }
}

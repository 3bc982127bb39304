package org.slipway.model.scenario;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What the real scheduler said, and what in its jobs is beyond the model. The engine never sees any of it.
 *
 * @param version the scheduler's own, or empty
 * @param estimates its expected starts, by job id
 * @param notModelled by job id
 */
public record Observations(String version, Map<String, Long> estimates, Map<String, List<String>> notModelled) {
    public static final Observations NONE = new Observations("", Map.of(), Map.of());

    public Observations {
        estimates = Collections.unmodifiableMap(new LinkedHashMap<>(estimates));
        notModelled = Collections.unmodifiableMap(new LinkedHashMap<>(notModelled));
    }

    /** What is not modelled of one job, as a phrase; empty if nothing. */
    public String notModelled(String job) {
        return String.join("; ", notModelled.getOrDefault(job, List.of()));
    }
}

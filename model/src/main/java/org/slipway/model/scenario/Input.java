package org.slipway.model.scenario;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What was opened.
 *
 * @param title what to call it: a file's or a sample's name
 * @param scenario its snapshot, with the edits that a saved file holds
 * @param endedJobs how many listed jobs were already over, and are not in the snapshot
 * @param estimates the scheduler's own expected starts, by job id; the engine never sees them
 * @param notModelled what affects the real scheduler's choices and not Slipway's
 */
public record Input(
        String title,
        Scenario scenario,
        int endedJobs,
        Map<String, Long> estimates,
        List<String> warnings,
        List<String> notModelled) {

    public Input {
        estimates = Collections.unmodifiableMap(new LinkedHashMap<>(estimates));
        warnings = List.copyOf(warnings);
        notModelled = List.copyOf(notModelled);
    }

    public static Input of(String title, Snapshot snapshot) {
        return new Input(title, Scenario.of(snapshot), 0, Map.of(), List.of(), List.of());
    }

    public Snapshot snapshot() {
        return scenario.base();
    }

    public Input withScenario(Scenario changed) {
        return new Input(title, changed, endedJobs, estimates, warnings, notModelled);
    }
}

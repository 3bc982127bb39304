package org.slipway.model.scenario;

import java.util.List;

/**
 * What was opened.
 *
 * @param title what to call it: a file's or a sample's name
 * @param scenario its snapshot, with the edits that a saved file holds
 * @param endedJobs how many listed jobs were already over, and are not in the snapshot
 * @param notModelled what affects the real scheduler's choices and not Slipway's
 */
public record Input(
        String title,
        Scenario scenario,
        int endedJobs,
        Observations observations,
        List<String> warnings,
        List<String> notModelled) {

    public Input {
        warnings = List.copyOf(warnings);
        notModelled = List.copyOf(notModelled);
    }

    public static Input of(String title, Snapshot snapshot) {
        return new Input(title, Scenario.of(snapshot), 0, Observations.NONE, List.of(), List.of());
    }

    public Snapshot snapshot() {
        return scenario.base();
    }

    public Input withScenario(Scenario changed) {
        return new Input(title, changed, endedJobs, observations, warnings, notModelled);
    }
}

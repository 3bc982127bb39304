package org.slipway.model.scenario;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * What was opened.
 *
 * @param title what to call it: a file's or a sample's name
 * @param scenario its snapshot, with the edits that a saved file holds
 * @param endedJobs how many listed jobs were already over, and are not in the snapshot
 * @param notModelled what affects the real scheduler's choices and not Slipway's
 * @param others snapshots of the same cluster at other times, where a series was opened
 */
public record Input(
        String title,
        Scenario scenario,
        int endedJobs,
        Observations observations,
        List<String> warnings,
        List<String> notModelled,
        List<Input> others) {
    public Input {
        warnings = List.copyOf(warnings);
        notModelled = List.copyOf(notModelled);
        others = List.copyOf(others);
    }

    public Input(
            String title,
            Scenario scenario,
            int endedJobs,
            Observations observations,
            List<String> warnings,
            List<String> notModelled) {
        this(title, scenario, endedJobs, observations, warnings, notModelled, List.of());
    }

    public static Input of(String title, Snapshot snapshot) {
        return new Input(title, Scenario.of(snapshot), 0, Observations.NONE, List.of(), List.of());
    }

    public Snapshot snapshot() {
        return scenario.base();
    }

    public Input withScenario(Scenario changed) {
        return new Input(title, changed, endedJobs, observations, warnings, notModelled, others);
    }

    public Input withEvents(List<Event> more) {
        return new Input(
                title,
                scenario,
                endedJobs,
                observations.withEvents(Stream.concat(observations.events().stream(), more.stream())
                        .toList()),
                warnings,
                notModelled,
                others);
    }

    public Input withOthers(List<Input> changed) {
        return new Input(title, scenario, endedJobs, observations, warnings, notModelled, changed);
    }

    /** Whether it tells how the scheduler's promises moved: as a series, or in a log. */
    public boolean hasHistory() {
        return !others.isEmpty()
                || observations.events().stream().anyMatch(event -> event.kind() == Event.Kind.PROMISED);
    }

    /** This snapshot and the others, in time order. */
    public List<Input> series() {
        return Stream.concat(others.stream(), Stream.of(withOthers(List.of())))
                .sorted(Comparator.comparingLong(input -> input.snapshot().now()))
                .toList();
    }

    /** The same series, turned to its last snapshot up to a time, or to its first. */
    public Input turnedTo(long time) {
        List<Input> rest = new ArrayList<>(series());
        Input chosen = rest.remove((int) Math.max(
                0, rest.stream().filter(input -> input.snapshot().now() <= time).count() - 1));
        return new Input(
                title,
                chosen.scenario,
                chosen.endedJobs,
                chosen.observations,
                chosen.warnings,
                chosen.notModelled,
                rest);
    }
}

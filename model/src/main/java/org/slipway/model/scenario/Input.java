package org.slipway.model.scenario;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.message.BadInputException;

/**
 * What was opened.
 *
 * @param title what to call it: a file's or a sample's name
 * @param scenario its snapshot, with the edits that a saved file holds
 * @param endedJobs how many listed jobs were already over, and are not in the snapshot
 * @param notModelled what affects the real scheduler's choices and not Slipway's
 * @param others snapshots of the same cluster at other times, where a series was opened
 * @param drafts the scenarios that were saved with it, as the window's tabs
 */
public record Input(
        String title,
        Scenario scenario,
        int endedJobs,
        Observations observations,
        List<String> warnings,
        List<String> notModelled,
        List<Input> others,
        List<Draft> drafts) {
    public Input {
        drafts = List.copyOf(drafts);
        warnings = List.copyOf(warnings);
        notModelled = List.copyOf(notModelled);
        others = List.copyOf(others);
    }

    public static Input of(String title, Snapshot snapshot) {
        return new Input(
                title, Scenario.of(snapshot), 0, Observations.NONE, List.of(), List.of(), List.of(), List.of());
    }

    public Snapshot snapshot() {
        return scenario.base();
    }

    public Input withScenario(Scenario changed) {
        return new Input(title, changed, endedJobs, observations, warnings, notModelled, others, drafts);
    }

    public Input withEvents(List<Event> more) {
        return new Input(title, scenario, endedJobs, observations.plus(more), warnings, notModelled, others, drafts);
    }

    public Input withWarning(String more) {
        List<String> all = Stream.concat(warnings.stream(), Stream.of(more)).toList();
        return new Input(title, scenario, endedJobs, observations, all, notModelled, others, drafts);
    }

    public Input withOthers(List<Input> changed) {
        return new Input(title, scenario, endedJobs, observations, warnings, notModelled, changed, drafts);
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
        long passed =
                rest.stream().filter(input -> input.snapshot().now() <= time).count();
        return rest.remove((int) Math.max(0, passed - 1)).withTitle(title).withOthers(rest);
    }

    public Input withDrafts(List<Draft> changed) {
        return new Input(title, scenario, endedJobs, observations, warnings, notModelled, others, changed);
    }

    /** A saved scenario, by its name or its number from 1; or {@code baseline}. */
    public Scenario scenarioNamed(String name) {
        List<String> titles =
                drafts.stream().map(draft -> draft.title(snapshot().timeBase())).toList();
        int index = titles.contains(name)
                ? titles.indexOf(name)
                : name.matches("\\d{1,4}") ? Integer.parseInt(name) - 1 : -1;
        if (index >= 0 && index < drafts.size()) {
            return scenario.withEdits(drafts.get(index).edits());
        }
        if (name.equalsIgnoreCase("baseline")) {
            return Scenario.of(snapshot());
        }
        throw new BadInputException("there is no scenario '" + name + "'; the scenarios are "
                + Stream.concat(Stream.of("baseline"), titles.stream()).collect(Collectors.joining("; ")));
    }

    public Input withTitle(String changed) {
        return new Input(changed, scenario, endedJobs, observations, warnings, notModelled, others, drafts);
    }
}

package org.slipway.model.io;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.slipway.model.io.dialect.Reconfiguration;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Period;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;

/**
 * What an admin must configure and type to make a scenario real.
 *
 * @param file the scheduler's configuration file
 * @param reload what puts a change of that file in force
 * @param preparation the commands that must come before the configuration changes
 * @param rehearsed the edits that the scheduler has no words for, such as more load
 * @param later the lines for edits that have a time, each after it, in order
 * @param refused the edits that the scheduler would not take, each with the cause
 * @param notes what must be known or done besides
 */
public record Changes(
        String file,
        String reload,
        List<String> preparation,
        List<String> configuration,
        List<String> commands,
        List<String> rehearsed,
        List<String> later,
        List<String> refused,
        List<String> notes) {

    /** Whatever is {@code seen} of the site's configuration is kept in the lines that replace it. */
    public static Changes of(Scenario scenario, Observations seen) {
        Snapshot site = scenario.base();
        Scenario before = scenario.periods().get(0).scenario();
        Changes now = new StepExport(new Reconfiguration(site, seen, site, before.edited())).of(before.edits());
        List<String> rehearsed = new ArrayList<>(now.rehearsed);
        List<String> refused = new ArrayList<>(now.refused);
        Set<String> notes = new LinkedHashSet<>(now.notes);
        List<String> later = new ArrayList<>();
        for (Period period : scenario.periods().subList(1, scenario.periods().size())) {
            String time = site.timeBase().format(period.from()) + ": ";
            Reconfiguration step = new Reconfiguration(
                    site,
                    seen,
                    before.edited().withNow(period.from()),
                    period.scenario().edited());
            Changes then = new StepExport(step).of(period.edits());
            then.preparation.forEach(line -> later.add(time + line));
            then.configuration.forEach(line -> later.add(time + "in " + then.file + ", " + line));
            then.commands.forEach(line -> later.add(time + line));
            then.rehearsed.forEach(line -> rehearsed.add(time + line));
            then.refused.forEach(line -> refused.add(time + line));
            notes.addAll(then.notes);
            if (!then.configuration.isEmpty()) {
                notes.add(time + "after the change to " + then.file + ", " + then.reload + ".");
            }
            before = period.scenario();
        }
        return new Changes(
                now.file,
                now.reload,
                now.preparation,
                now.configuration,
                now.commands,
                rehearsed,
                later,
                refused,
                List.copyOf(notes));
    }

    /** For some more edits, such as a remedy, on top of a scenario's. */
    public static Changes of(List<Edit> more, Scenario scenario, Observations seen) {
        Snapshot before = scenario.edited();
        Snapshot after = before;
        for (Edit edit : more) {
            after = edit instanceof PolicyEdit || edit instanceof NodeEdit.Add || edit instanceof NodeEdit.Create
                    ? edit.apply(after, scenario.base())
                    : after;
        }
        return new StepExport(new Reconfiguration(scenario.base(), seen, before, after)).of(more);
    }

    /** The lines and commands alone, with what must be read before them as comments. */
    public List<String> brief() {
        boolean restarts = !configuration.isEmpty() && reload.startsWith("restart slurmctld");
        List<String> remarks = new ArrayList<>(notes);
        if (restarts) {
            remarks.add(0, "Then " + reload + ".");
        }
        if (!refused.isEmpty()) {
            remarks.add("Only rehearsed"
                    + (refused.size() > 1 ? ", with " + Phrases.count(refused.size() - 1) + " more" : "") + ": "
                    + refused.get(0) + ".");
        }
        return Stream.of(
                        preparation.stream(),
                        configuration.stream(),
                        commands.stream(),
                        remarks.stream().map(Changes::comment))
                .flatMap(lines -> lines)
                .distinct()
                .toList();
    }

    /** As a shell script, in which all but the commands are comments. */
    public String script() {
        List<String> lines = new ArrayList<>(preparation);
        list(lines, "Put these lines in " + file + ", then " + reload + ":", configuration);
        notes.forEach(note -> lines.add(comment("Note: " + note)));
        lines.addAll(commands);
        list(lines, "These are for later, and this script does not run them:", later);
        list(lines, "These have no command, and are only rehearsed:", rehearsed);
        list(lines, "These were rehearsed, but are left out, so the result will differ:", refused);
        return (lines.isEmpty() ? "# The scenario changes nothing." : String.join("\n", lines)) + "\n";
    }

    private static void list(List<String> lines, String heading, List<String> items) {
        if (!items.isEmpty()) {
            lines.add(comment(heading));
            items.forEach(item -> lines.add(comment("  " + item)));
        }
    }

    private static String comment(String text) {
        return "# " + Phrases.printable(text).replace('\n', ' ');
    }
}

package org.slipway.model.io;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.slipway.model.io.dialect.Dialect;
import org.slipway.model.io.dialect.Dialect.ConfigFile;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.FaultEdit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.Period;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.Catalogue;

/**
 * What an admin must configure and type to make a scenario real.
 *
 * @param file the scheduler's configuration file
 * @param reload what puts a change of that file in force
 * @param rehearsed the edits that the scheduler has no words for, such as more load
 * @param later the lines for edits that have a time, each after it, in order
 */
public record Changes(
        String file,
        String reload,
        List<String> configuration,
        List<String> commands,
        List<String> rehearsed,
        List<String> later) {
    /** The site's {@code SchedulerParameters} are kept in the line that replaces them. */
    public static Changes of(Scenario scenario, String parameters) {
        Scenario before = scenario.periods().get(0).scenario();
        Changes now = of(scenario.base(), before.edited(), before.edits(), parameters);
        List<String> rehearsed = new ArrayList<>(now.rehearsed);
        List<String> later = new ArrayList<>();
        for (Period period : scenario.periods().subList(1, scenario.periods().size())) {
            String time = scenario.base().timeBase().format(period.from()) + ": ";
            Snapshot edited = period.scenario().edited().withNow(period.from());
            Changes then = of(before.edited(), edited, period.edits(), parameters);
            then.configuration.forEach(line -> later.add(time + "in " + then.file + ", " + line));
            then.commands.forEach(line -> later.add(time + line));
            then.rehearsed.forEach(line -> rehearsed.add(time + line));
            before = period.scenario();
        }
        return new Changes(now.file, now.reload, now.configuration, now.commands, rehearsed, later);
    }

    static Changes of(Snapshot base, Snapshot edited, List<Edit> edits, String parameters) {
        Policy policy = edited.policy();

        List<Setting<?>> changed = Catalogue.SETTINGS.stream()
                .filter(setting -> !policy.get(setting).equals(base.policy().get(setting)))
                .toList();
        Function<Dialect, Optional<ConfigFile>> fileOf =
                dialect -> dialect.configFile(base, edited, changed, parameters);
        Dialect site = Dialects.ALL.stream()
                .filter(dialect -> fileOf.apply(dialect).isPresent())
                .reduce((earlier, later) -> later)
                .orElseThrow();
        ConfigFile file = fileOf.apply(site).orElseThrow();
        Set<String> configuration = new LinkedHashSet<>();
        List<String> commands = new ArrayList<>();
        List<String> rehearsed = new ArrayList<>();
        for (Setting<?> setting : changed) {
            String described = setting.label() + ": " + policy.value(setting).text();
            file.line().apply(setting).ifPresentOrElse(configuration::add, () -> rehearsed.add(described));
        }
        configuration.addAll(file.nodes());
        for (Edit edit : edits) {
            Optional<String> line = first(Dialects.ALL, dialect -> dialect.configure(edit));
            line.ifPresent(configuration::add);
            boolean configured = line.isPresent()
                    || edit instanceof PolicyEdit
                    || (edit instanceof NodeEdit.Add && !file.nodes().isEmpty());
            if (!configured && !(edit instanceof Edit.Off)) {
                // A fault and a start by hand have their words in one dialect, whatever the site's is.
                boolean anyDialect = edit instanceof FaultEdit || edit instanceof JobEdit.Force;
                first(anyDialect ? Dialects.ALL : List.of(site), dialect -> dialect.print(edit, edited))
                        .ifPresentOrElse(commands::add, () -> rehearsed.add(edit.describe(base.timeBase())));
            }
        }
        return new Changes(file.name(), file.reload(), List.copyOf(configuration), commands, rehearsed, List.of());
    }

    private static Optional<String> first(List<Dialect> dialects, Function<Dialect, Optional<String>> words) {
        return dialects.stream()
                .flatMap(dialect -> words.apply(dialect).stream())
                .findFirst();
    }

    /** As a shell script, in which all but the commands are comments. */
    public String script() {
        List<String> lines = new ArrayList<>();
        comment(lines, "Put these lines in " + file + ", then " + reload + ":", configuration);
        lines.addAll(commands);
        comment(lines, "These are for later, and this script does not run them:", later);
        comment(lines, "These have no command, and are only rehearsed:", rehearsed);
        return (lines.isEmpty() ? "# The scenario changes nothing." : String.join("\n", lines)) + "\n";
    }

    private static void comment(List<String> lines, String heading, List<String> items) {
        if (!items.isEmpty()) {
            lines.add("# " + heading);
            items.forEach(item -> lines.add("#   " + Phrases.printable(item).replace('\n', ' ')));
        }
    }
}

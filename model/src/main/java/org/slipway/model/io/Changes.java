package org.slipway.model.io;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slipway.model.io.maui.MauiPrinter;
import org.slipway.model.io.slurm.ConfPrinter;
import org.slipway.model.io.slurm.SlurmPrinter;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.FaultEdit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.schedulers.maui.MauiSettings;

/**
 * What an admin must configure and type to make a scenario real.
 *
 * @param file the scheduler's configuration file
 * @param rehearsed the edits that the scheduler has no words for, such as more load
 */
public record Changes(String file, List<String> configuration, List<String> commands, List<String> rehearsed) {
    /** The site's {@code SchedulerParameters} are kept in the line that replaces them. */
    public static Changes of(Scenario scenario, String parameters) {
        return of(scenario.base(), scenario.edited(), scenario.edits(), parameters);
    }

    static Changes of(Snapshot base, Snapshot edited, List<Edit> edits, String parameters) {
        Policy policy = edited.policy();
        boolean maui = MauiSettings.orders(base.policy());
        List<Setting<?>> changed = Catalogue.SETTINGS.stream()
                .filter(setting -> !policy.get(setting).equals(base.policy().get(setting)))
                .toList();
        Set<String> configuration = new LinkedHashSet<>();
        List<String> commands = new ArrayList<>();
        List<String> rehearsed = new ArrayList<>();
        for (Setting<?> setting : changed) {
            (maui
                            ? MauiPrinter.configuration(policy.value(setting))
                            : ConfPrinter.line(setting, policy, parameters, changed))
                    .ifPresentOrElse(
                            configuration::add,
                            () -> rehearsed.add(setting.label() + ": "
                                    + policy.value(setting).text()));
        }
        configuration.addAll(
                maui
                        ? List.of()
                        : ConfPrinter.nodes(edited.cluster(), base.cluster().size()));
        for (Edit edit : edits) {
            Optional<String> line = MauiPrinter.configuration(edit);
            line.ifPresent(configuration::add);
            if (line.isEmpty()
                    && !(edit instanceof PolicyEdit
                            || edit instanceof Edit.Off
                            || (edit instanceof NodeEdit.Add && !maui))) {
                (maui || edit instanceof FaultEdit || edit instanceof JobEdit.Force
                                ? MauiPrinter.print(edit, edited)
                                : SlurmPrinter.print(edit, edited))
                        .ifPresentOrElse(commands::add, () -> rehearsed.add(edit.describe(base.timeBase())));
            }
        }
        return new Changes(maui ? "maui.cfg" : "slurm.conf", List.copyOf(configuration), commands, rehearsed);
    }

    /** As a shell script, in which all but the commands are comments. */
    public String script() {
        List<String> lines = new ArrayList<>();
        comment(
                lines,
                "Put these lines in " + file
                        + (file.equals("slurm.conf")
                                ? ", then run 'scontrol reconfigure':"
                                : ", then restart the scheduler:"),
                configuration);
        lines.addAll(commands);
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

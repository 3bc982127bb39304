package org.slipway.app.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.slipway.model.io.Changes;
import org.slipway.model.io.ConfigPatch;
import org.slipway.model.io.Exportable;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;
import org.slipway.model.report.Rows;
import org.slipway.model.scenario.Input;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description =
                "Prints the configuration lines and the commands that would apply the scenario. It runs none of them.")
final class ExportCommand extends InputCommand {
    @Option(
            names = "--ranges",
            description = "Lists the settings that the site's scheduler can be given, and the values that it takes.")
    private boolean ranges;

    @Option(
            names = "--patch",
            description =
                    "Prints the change to the configuration file as a unified diff. The file is the input's, or that of --against.")
    private boolean patch;

    @Option(
            names = "--against",
            paramLabel = "FILE",
            description = "The site's present slurm.conf or maui.cfg, for --patch.")
    private String against = "";

    @Override
    void run() throws IOException {
        Input input = open().input();
        if (ranges) {
            List<Exportable> all = Exportable.at(input.snapshot(), input.observations());
            print(
                    "settings",
                    Rows.of(
                            List.of("key", "value", "least", "most", "others", "reload"),
                            all.stream().map(ExportCommand::row).toList()));
            return;
        }
        if (patch || !against.isEmpty()) {
            printPatch(input);
            return;
        }
        Changes changes = Changes.of(input.scenario(), input.observations());
        if (format == Rows.Format.TABLE) {
            console.say(changes.script().stripTrailing());
            return;
        }
        print(
                "changes",
                Rows.of(
                        List.of("kind", "line"),
                        Stream.of(
                                        rows("command", changes.preparation()),
                                        rows("configuration", changes.configuration()),
                                        rows("command", changes.commands()),
                                        rows("rehearsed", changes.rehearsed()),
                                        rows("later", changes.later()),
                                        rows("refused", changes.refused()),
                                        rows("note", changes.notes()))
                                .flatMap(rows -> rows)
                                .toList()));
    }

    private void printPatch(Input input) {
        Path file = against.isEmpty()
                ? ConfigPatch.fileAmong(inputs)
                        .orElseThrow(() -> new BadInputException(
                                "--patch", "the input has no slurm.conf or maui.cfg; name the site's with --against"))
                : Source.path(against);
        ConfigPatch made = ConfigPatch.of(input.scenario(), input.observations(), file);
        made.diff().forEach(line -> console.out().print(line + "\n"));
        console.out().flush();
        made.unplaced()
                .forEach(line -> console.warn(
                        "warning: the patch lacks this line, which has no plain place in " + file + ": " + line));
        Changes changes = Changes.of(input.scenario(), input.observations());
        if (!changes.preparation().isEmpty()) {
            console.warn("warning: before the patch is put in force, run: " + String.join("; ", changes.preparation()));
        }
        console.warn("Without --patch, export prints the commands and the notes that go with it.");
    }

    private static Stream<List<Object>> rows(String kind, List<String> lines) {
        return lines.stream().map(line -> List.of(kind, line));
    }

    private static List<Object> row(Exportable one) {
        return List.of(
                one.present().setting().key(),
                one.present().text(),
                one.least(),
                one.most(),
                String.join(" ", one.others()),
                one.reload());
    }
}

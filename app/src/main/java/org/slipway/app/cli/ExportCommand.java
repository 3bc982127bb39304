package org.slipway.app.cli;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.slipway.model.io.Changes;
import org.slipway.model.io.Exportable;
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

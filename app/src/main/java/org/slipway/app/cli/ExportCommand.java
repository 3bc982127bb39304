package org.slipway.app.cli;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.slipway.model.io.Changes;
import org.slipway.model.report.Rows;
import org.slipway.model.scenario.Input;
import picocli.CommandLine.Command;

@Command(
        description =
                "Prints the configuration lines and the commands that would apply the scenario. It runs none of them.")
final class ExportCommand extends InputCommand {
    @Override
    void run() throws IOException {
        Input input = open().input();
        Changes changes = Changes.of(input.scenario(), input.observations().parameters());
        if (format == Rows.Format.TABLE) {
            console.say(changes.script().stripTrailing());
            return;
        }
        print(
                "changes",
                Rows.of(
                        List.of("kind", "line"),
                        Stream.of(
                                        rows("configuration", changes.configuration()),
                                        rows("command", changes.commands()),
                                        rows("rehearsed", changes.rehearsed()),
                                        rows("later", changes.later()))
                                .flatMap(rows -> rows)
                                .toList()));
    }

    private static Stream<List<Object>> rows(String kind, List<String> lines) {
        return lines.stream().map(line -> List.of(kind, line));
    }
}

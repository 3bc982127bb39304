package org.slipway.app.cli;
import org.slipway.model.format.Changes;
import picocli.CommandLine.Command;
import java.io.IOException;
import org.slipway.model.scenario.Input;
import java.util.List;
import org.slipway.model.format.report.Rows;
import java.util.stream.Stream;

@Command(description = "Prints the configuration lines and the commands that would apply the scenario. It runs none of them.")
final class ExportCommand extends InputCommand {
    @Override
    void run() throws IOException {
        Input input = open().input();
        Changes changes = Changes.of(input.scenario(), input.observations().parameters());
        if (format == Rows.Format.TABLE) { console.say(changes.script().stripTrailing()); return; }
        print("changes", Rows.of(List.of("kind", "line"), Stream.of(rows("configuration", changes.configuration()), rows("command", changes.commands()), rows("rehearsed", changes.rehearsed())).flatMap(rows -> rows).toList()));
    }

    private static Stream<List<Object>> rows(String kind, List<String> lines) { return lines.stream().map(line -> List.of(kind, line)); }
}

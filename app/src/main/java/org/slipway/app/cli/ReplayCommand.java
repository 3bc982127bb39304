package org.slipway.app.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.report.ReplayTables;
import org.slipway.model.report.Rows;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.study.replay.Fit;
import org.slipway.model.study.replay.Replay;
import org.slipway.model.study.replay.ReplayError;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Sets the replay of a history beside what was recorded, and can infer what the site had.")
final class ReplayCommand extends InputCommand {
    @Option(names = "--by", paramLabel = "WHAT", description = "week, partition or size; by default, week.")
    private Replay.By by = Replay.By.WEEK;

    @Option(
            names = "--infer",
            description = "First infers outages, missing nodes, users' limits and the queue's order from the record.")
    private boolean infer;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Saves the history as a Slipway file, with the inferences as its edits.")
    private @Nullable Path output;

    @Override
    void run() throws IOException {
        Input input = open().input();
        Past past = input.observations().past();
        Optional<Fit> fit = infer ? Optional.of(Fit.of(input.scenario(), past, console.trials())) : Optional.empty();
        Scenario scenario = fit.map(Fit::scenario).orElse(input.scenario());
        if (output != null) {
            refuseToReplace(inputs, output);
            NativeWriter.save(input.withScenario(scenario), output);
        }
        Replay replay = Replay.of(scenario, past, console.trials());
        Rows parts = ReplayTables.parts(replay, by);
        switch (format) {
            case CSV -> parts.printCsv(console.out());
            case JSON -> Rows.printJson(json(replay, parts, fit), console.out());
            case TABLE -> {
                fit.ifPresent(found -> {
                    ReplayTables.inferences(found).printTable(console.out());
                    console.say("\n" + found.sentence() + "\n");
                });
                console.say(replay.sentence() + "\n");
                parts.printTable(console.out());
            }
        }
    }

    private static Map<String, Object> json(Replay replay, Rows parts, Optional<Fit> fit) {
        ReplayError error = replay.error();
        Map<String, Object> fields = new TreeMap<>(Map.of(
                "summary",
                replay.sentence(),
                "recordedWait",
                error.recorded(),
                "replayedWait",
                error.replayed(),
                "replayedWaits",
                replay.meanWaits(),
                "logError",
                error.logError(),
                "parts",
                parts));
        fit.ifPresent(
                found -> fields.putAll(Map.of("fit", found.sentence(), "inferences", ReplayTables.inferences(found))));
        return fields;
    }
}

package org.slipway.app.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.report.Rows;
import org.slipway.model.report.Tables;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.study.Comparison;
import org.slipway.model.study.Fidelity;
import org.slipway.model.study.Noise;
import org.slipway.views.drawing.study.HtmlReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Compares the scenario with the baseline: the metrics, and who wins and who loses.")
final class CompareCommand extends InputCommand {
    private static final int ROWS_SHOWN = 20;

    @Option(
            names = "--against",
            paramLabel = "NAME",
            description = "A saved scenario to compare with, in place of the baseline.")
    private String against = "";

    @Option(names = "--by", paramLabel = "WHOM", description = "job, user, account or size. CSV has these rows alone.")
    private Comparison.By by = Comparison.By.JOB;

    @Option(
            names = "--runs",
            paramLabel = "COUNT",
            description = "Pairs of sampled runs that measure the noise; ${DEFAULT-VALUE} by default, and 0 for none.")
    private int runs = Noise.USUAL_RUNS;

    @Option(
            names = "--html",
            paramLabel = "FILE",
            description = "Also writes a report, with charts and the commands that apply the scenario.")
    private @Nullable Path html;

    @Override
    void run() throws IOException {
        Input input = open().input();
        Scenario before = against.isEmpty()
                ? input.scenario().baseline()
                : BadInputException.in("--against", () -> input.scenarioNamed(against));
        Past past = input.observations().past();
        Comparison comparison = Comparison.of(before, input.scenario(), past, console.trials());
        Optional<Noise> noise = runs <= 0 || (format == Rows.Format.CSV && html == null)
                ? Optional.empty()
                : Optional.of(Noise.of(before, input.scenario(), past, runs, console.trials()));
        if (html != null) {
            HtmlReport.of(input, comparison, noise, against.isEmpty() ? "Baseline" : against)
                    .save(html);
        }
        Rows winners = Tables.winners(comparison, by);
        String fidelity = comparison.fidelity().map(Fidelity::sentence).orElse("");
        String verdict = noise.map(known -> known.sentence(comparison)).orElse("");
        switch (format) {
            case CSV -> winners.printCsv(console.out());
            case JSON ->
                Rows.printJson(
                        new TreeMap<>(Map.of(
                                "replay",
                                fidelity,
                                "summary",
                                comparison.effects().sentence(),
                                "noise",
                                verdict,
                                "metrics",
                                Tables.metrics(comparison, noise),
                                "changes",
                                winners)),
                        console.out());
            case TABLE -> {
                Stream.of(fidelity, comparison.effects().sentence(), verdict)
                        .filter(line -> !line.isEmpty())
                        .forEach(line -> console.say(line + "\n"));
                Tables.metrics(comparison, noise).printTable(console.out());
                if (winners.count() > 0) {
                    console.say("");
                }
                winners.ends(ROWS_SHOWN).printTable(console.out());
                if (winners.count() > ROWS_SHOWN) {
                    console.say("These are the two ends of " + Phrases.count(winners.count(), "row")
                            + "; --format csv gives all.");
                }
            }
        }
    }
}

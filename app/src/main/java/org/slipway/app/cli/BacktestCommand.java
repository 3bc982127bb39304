package org.slipway.app.cli;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.slipway.model.message.Phrases;
import org.slipway.model.report.Rows;
import org.slipway.model.scenario.Input;
import org.slipway.model.study.Trials;
import org.slipway.model.study.backtest.Backtest;
import org.slipway.model.time.TimeBase;
import picocli.CommandLine.Command;

@Command(
        description =
                "Foretells each start of a history at its job's submission, from what was known then, and scores the forecasts.")
final class BacktestCommand extends InputCommand {
    private static final int ROWS_SHOWN = 20;

    @Override
    void run() throws IOException {
        Input input = open().input();
        if (!input.scenario().edits().isEmpty()) {
            console.warn("warning: a backtest is of what was recorded, so the scenario's edits play no part");
        }
        Trials trials = Trials.onAllCores(console.progress("backtesting"), console.runs);
        Backtest backtest = Backtest.of(input.snapshot(), input.observations().past(), trials);
        TimeBase clock = input.snapshot().timeBase();
        Rows rows = Rows.of(
                List.of("job", "submit", "recorded", "p10", "p50", "p90"),
                backtest.entries(),
                entry -> Stream.concat(
                                Stream.of(entry.id()),
                                Stream.of(entry.at(), entry.recorded(), entry.p10(), entry.p50(), entry.p90())
                                        .map(time -> Rows.time(clock, time)))
                        .toList());
        switch (format) {
            case CSV -> {
                rows.printCsv(console.out());
                console.warn(backtest.sentence());
            }
            case JSON ->
                Rows.printJson(
                        new TreeMap<>(Map.of(
                                "coverage",
                                backtest.coverage(),
                                "logError",
                                backtest.logError(),
                                "summary",
                                backtest.sentence(),
                                "jobs",
                                rows)),
                        console.out());
            case TABLE -> {
                console.say(backtest.sentence() + "\n");
                int skipped = Math.max(0, rows.count() - ROWS_SHOWN);
                new Rows(
                                rows.columns(),
                                rows.count() - skipped,
                                index -> rows.row().apply(skipped + index))
                        .printTable(console.out());
                if (skipped > 0) {
                    console.say("These are the last of " + Phrases.count(rows.count(), "job")
                            + "; --format csv gives all.");
                }
            }
        }
    }
}

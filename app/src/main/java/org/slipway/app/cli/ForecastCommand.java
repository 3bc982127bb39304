package org.slipway.app.cli;

import java.io.IOException;
import org.slipway.app.work.Opening;
import org.slipway.model.report.Tables;
import org.slipway.model.scenario.Input;
import org.slipway.model.study.Forecast;
import org.slipway.model.study.backtest.LearnedForecast;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description =
                "Gives each waiting job's start as P10, P50 and P90, over runs with sampled run times and arrivals.")
final class ForecastCommand extends InputCommand {
    @Option(names = "--runs", paramLabel = "COUNT", description = "By default, ${DEFAULT-VALUE}.")
    private int runs = Forecast.USUAL_RUNS;

    @Override
    void run() throws IOException {
        Opening opening = open();
        Input input = opening.input();
        Forecast forecast = LearnedForecast.of(
                input.scenario(), input.observations().past(), opening.playhead(), runs, console.trials());
        console.warn(forecast.sentence());
        print("jobs", Tables.forecast(forecast, input.snapshot().timeBase()));
    }
}

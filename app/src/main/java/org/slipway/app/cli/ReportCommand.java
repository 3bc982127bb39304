package org.slipway.app.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.slipway.app.work.Opening;
import org.slipway.model.explain.overview.DuePromises;
import org.slipway.model.scenario.Input;
import org.slipway.model.sim.Run;
import org.slipway.views.drawing.overview.OverviewHtml;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Writes the overview as one HTML file: use, what is idle and why, who waits, and what needs attention.")
final class ReportCommand implements Callable<Integer> {
    @Parameters(paramLabel = "INPUT", arity = "1..*", description = ScenarioOptions.INPUT_HELP)
    private List<String> inputs = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE.html",
            description = "The file to write.")
    private Path output = Path.of("");

    @Mixin
    private final ScenarioOptions options = new ScenarioOptions();

    @Mixin
    private final Console console = new Console();

    @Override
    public Integer call() throws IOException {
        InputCommand.refuseToReplace(inputs, output);
        Opening opening = options.open(inputs, console);
        Input input = opening.input();
        long at = opening.playhead();
        // With a history, slips are observed, and the run need go no further.
        Run run = console.run(input.scenario(), input.hasHistory() ? at : DuePromises.needs(at))
                .asOf(at);
        OverviewHtml.of(input, run, run.planAt(at), console.runs).save(output);
        return 0;
    }
}

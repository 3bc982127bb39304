package org.slipway.app.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.report.SweepFolder;
import org.slipway.model.report.Tables;
import org.slipway.model.scenario.Input;
import org.slipway.model.study.AssumedFuture;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Sweep;
import org.slipway.model.study.Trials;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.study.HtmlReport;
import org.slipway.views.drawing.study.SweepCharts;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Runs a grid of settings on all cores, or as a Slurm job array, and marks the trade-off front.")
final class SweepCommand extends InputCommand {
    @Option(
            names = "--vary",
            paramLabel = "KEY=VALUES",
            description = "An axis of the grid, as in bf_window=720,1440 or age-weight=0..1000:250.")
    private List<String> axes = new ArrayList<>();

    @Option(
            names = "--metrics",
            paramLabel = "A,B",
            description = "The two metrics of the front; by default, ${DEFAULT-VALUE}.")
    private String metrics = "meanWait,p95Wait";

    @Mixin
    private SearchOptions search = new SearchOptions();

    @Option(
            names = "--html",
            paramLabel = "FILE",
            description = "Also writes a report with the heat map and the front.")
    private @Nullable Path html;

    @Option(
            names = "--tasks",
            paramLabel = "COUNT",
            description = "The size of that job array; by default, a task for each point, up to 100.")
    private int tasks;

    @Option(names = "--shard", paramLabel = "NUMBER", description = "Runs one task's points. INPUT is the folder.")
    private @Nullable Integer shard;

    @Option(names = "--future", paramLabel = "KIND", description = FutureOption.HELP)
    private AssumedFuture.Kind kind = AssumedFuture.Kind.KNOWN;

    @Override
    void run() throws IOException {
        List<Metric> pair = BadInputException.in(
                "--metrics",
                () -> Stream.of(metrics.split(",", -1)).map(Metric::parse).toList());
        if (pair.size() != 2) {
            throw new BadInputException("--metrics takes two, as in meanWait,coreUse");
        }
        Trials trials = search.trials(console);
        if (shard != null) {
            new SweepFolder(Source.path(inputs.get(0))).run(shard, trials);
            return;
        }
        if (search.merge) {
            SweepFolder folder = new SweepFolder(Source.path(inputs.get(0)));
            show(folder.input(), folder.sweep(), folder.merge(), pair);
            return;
        }
        Input input = open().input();
        Sweep asked = BadInputException.in(
                "--vary",
                () -> new Sweep(
                        input.scenario(), axes.stream().map(Sweep.Axis::parse).toList()));
        Sweep sweep = BadInputException.in("--vary", asked::withinRanges);
        List<String> refusals = asked.refusals();
        if (!refusals.isEmpty()) {
            console.warn("warning: " + refusals.get(0) + ". The sweep leaves out "
                    + Phrases.count(refusals.size(), "such value"));
        }
        sweep.standIns().forEach(clause -> console.warn("warning: at some points, " + clause));
        if (search.array == null) {
            AssumedFuture future = sweep.future(kind, input.observations().past());
            if (!sweep.variesLoad() && (future.runsDry() || kind == AssumedFuture.Kind.BUSY)) {
                console.warn(
                        future.runsDry()
                                ? "warning: no new jobs arrive, so each point only drains the queue. --future busy keeps them coming"
                                : future.sentence());
            }
            show(input, sweep, sweep.run(0, 1, future, trials), pair);
            return;
        }
        new SweepFolder(search.array)
                .prepare(
                        input,
                        sweep,
                        kind,
                        tasks == 0 ? Math.min(SweepFolder.USUAL_TASKS, sweep.size()) : tasks,
                        search.program);
        console.say(SweepFolder.instructions(search.array, search.program, "sweep", ".", "--merge"));
    }

    private void show(Input input, Sweep sweep, List<Sweep.Point> points, List<Metric> pair) throws IOException {
        if (html != null) {
            HtmlReport.of(input, new SweepCharts(sweep, points, pair.get(0), pair.get(1), Palette.LIGHT))
                    .save(html);
        }
        print("points", Tables.sweep(sweep, points, pair.get(0), pair.get(1)));
    }
}

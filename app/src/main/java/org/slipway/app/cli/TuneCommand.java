package org.slipway.app.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slipway.model.io.Changes;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Tunable;
import org.slipway.model.report.Rows;
import org.slipway.model.report.SweepFolder;
import org.slipway.model.report.TuningReport;
import org.slipway.model.scenario.Input;
import org.slipway.model.study.AssumedFuture;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Sweep;
import org.slipway.model.study.Trials;
import org.slipway.model.study.tune.Shortlist;
import org.slipway.model.study.tune.Tuner;
import org.slipway.model.study.tune.Tuning;
import org.slipway.views.drawing.study.DecisionReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description =
                "Searches the scheduler's settings for a better metric, within guards, and confirms the winner on futures that it did not see.")
final class TuneCommand extends InputCommand {
    @Option(names = "--for", paramLabel = "METRIC", description = "A metric of simulate; by default, ${DEFAULT-VALUE}.")
    private String metric = Metric.MEAN_WAIT.key();

    @Option(
            names = "--vary",
            paramLabel = "KEY=VALUES",
            description = "A setting to search and its values, in place of the usual ones.")
    private List<String> axes = new ArrayList<>();

    @Option(
            names = "--no-guards",
            description = "Lets longest waits grow, passes cost more, and doctor find something new.")
    private boolean unguarded;

    @Mixin
    private SearchOptions search = new SearchOptions();

    @Option(names = "--html", paramLabel = "FILE", description = "Also writes a report, with who gains and who loses.")
    private @Nullable Path html;

    @Override
    void run() throws IOException {
        if (html != null) {
            refuseToReplace(inputs, html);
        }
        Metric wanted = BadInputException.in(
                "--for", () -> Tuner.Goal.of(Metric.parse(metric)).metric());
        List<Tunable> tunables = BadInputException.in(
                "--vary",
                () -> axes.stream()
                        .map(Sweep.Axis::parse)
                        .map(axis -> new Tunable(axis.setting(), axis.values()))
                        .toList());
        if (search.merge) {
            SweepFolder folder = new SweepFolder(Source.path(inputs.get(0)));
            tune(
                    folder.input(),
                    new Tuner.Goal(
                            wanted,
                            !unguarded,
                            tunables,
                            Shortlist.leads(folder.sweep(), folder.merge(), wanted, !unguarded)));
        } else if (search.array != null) {
            Input input = open().input();
            Sweep grid = Shortlist.grid(input.scenario(), tunables);
            new SweepFolder(search.array)
                    .prepare(
                            input,
                            grid,
                            AssumedFuture.Kind.BUSY,
                            Math.min(SweepFolder.USUAL_TASKS, grid.size()),
                            search.program);
            List<String> merging = new ArrayList<>(List.of("tune", ".", "--merge", "--for", wanted.key()));
            axes.forEach(axis -> merging.addAll(List.of("--vary", axis)));
            if (unguarded) {
                merging.add("--no-guards");
            }
            console.say(SweepFolder.instructions(search.array, search.program, merging.toArray(String[]::new)));
        } else {
            tune(open().input(), new Tuner.Goal(wanted, !unguarded, tunables, List.of()));
        }
    }

    private void tune(Input input, Tuner.Goal goal) throws IOException {
        Trials trials = search.trials(console);
        Tuning tuning = Tuner.tune(input.scenario(), input.observations().past(), goal, trials, console::warn);
        TuningReport report = new TuningReport(tuning);
        switch (format) {
            case JSON -> Rows.printJson(report.json(), console.out());
            case CSV -> report.metrics().printCsv(console.out());
            case TABLE -> {
                console.say(report.basis() + "\n\n" + tuning.sentence());

                if (!tuning.settings().isEmpty()) {
                    console.say("");
                    report.metrics().printTable(console.out());
                    console.say("\n"
                            + Changes.of(input.scenario().withAll(tuning.edits()), input.observations())
                                    .script()
                                    .stripTrailing());
                }
                report.remarks().forEach(remark -> console.say("\n" + remark));
            }
        }
        if (html != null) {
            DecisionReport.of(input, tuning, trials).save(html);
        }
    }
}

package org.slipway.app.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.slipway.model.report.Rows;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.Run;
import org.slipway.model.study.AssumedFuture;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Metrics;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description =
                "Runs to the end. The table gives the metrics, CSV a row for each job or array task, and JSON both.")
final class SimulateCommand extends InputCommand {
    private static final List<String> COLUMNS =
            List.of("job", "submit", "start", "end", "nodes", "backfilled", "cores", "user");

    @Mixin
    private final VerifyOption verify = new VerifyOption();

    @Option(names = "--future", paramLabel = "KIND", description = FutureOption.HELP)
    private AssumedFuture.Kind kind = AssumedFuture.Kind.KNOWN;

    @Override
    void run() throws IOException {
        Input input = open().input();
        AssumedFuture future = AssumedFuture.of(
                kind, List.of(input.scenario()), input.observations().past());
        Scenario scenario = future.applyTo(input.scenario());
        Run run = console.run(scenario, Times.FOREVER);
        if (kind == AssumedFuture.Kind.BUSY) {
            console.warn(future.sentence());
        } else if (future.change().until() > run.begin()) {
            FutureOption.warnIfUnknown(future.unknownIn(run), console);
        }
        switch (format) {
            case TABLE -> metrics(run, future.metrics(run)).printTable(console.out());
            case CSV -> jobs(run).printCsv(console.out());
            case JSON -> {
                Map<String, Double> metrics = future.metrics(run).byKey();
                Map<String, Object> fields = new LinkedHashMap<>();
                fields.put("metrics", metrics);
                fields.put("jobs", jobs(run));
                Rows.printJson(fields, console.out());
            }
        }
        status = verify.check(scenario, Times.FOREVER, console);
    }

    private static Rows metrics(Run run, Metrics metrics) {
        TimeBase timeBase = run.snapshot().timeBase();
        List<List<Object>> lines = new ArrayList<>(List.of(
                List.of("Preset", run.snapshot().policy().preset().key()),
                List.of("From", timeBase.format(metrics.from())),
                List.of("Until", timeBase.format(metrics.until())),
                List.of("Jobs counted", metrics.counted()),
                List.of("Never start", metrics.neverStarted())));
        metrics.values()
                .forEach((metric, value) -> lines.add(List.of(
                        metric.label(),
                        metric.format(value)
                                + (metric.kind() == Metric.Kind.SECONDS
                                        ? String.format(Locale.ROOT, " (%.1f s)", value)
                                        : ""))));
        return new Rows(List.of("metric", "value"), lines.size(), lines::get);
    }

    private static Rows jobs(Run run) {
        TimeBase timeBase = run.snapshot().timeBase();
        return new Rows(COLUMNS, run.tasks().count(), task -> {
            Job job = run.tasks().job(run.tasks().jobOf(task));
            return List.of(
                    run.tasks().id(task),
                    Rows.time(timeBase, job.submit()),
                    Rows.time(timeBase, run.start(task)),
                    Rows.time(timeBase, run.end(task)),
                    run.snapshot().cluster().hostList(run.allocation(task).nodes()),
                    run.backfilled(task),
                    run.start(task) == Times.NONE ? 0 : run.holds(task, Resource.CORES),
                    job.owner().user());
        });
    }
}

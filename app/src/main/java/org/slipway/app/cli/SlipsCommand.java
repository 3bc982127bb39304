package org.slipway.app.cli;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.slipway.model.explain.slips.Cause;
import org.slipway.model.explain.slips.EstimateError;
import org.slipway.model.explain.slips.PromiseHistory;
import org.slipway.model.explain.slips.RunSlips;
import org.slipway.model.explain.slips.Slip;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.report.Rows;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description =
                "Lists the promises that move later or are lost, each with its cause: over a series of snapshots, in a log, or else in a run.")
final class SlipsCommand extends InputCommand {
    private static final int WORST = 10;
    private static final int LISTED = 40;
    private static final List<String> COLUMNS = List.of("job", "at", "from", "to", "cause", "by", "delay", "sentence");

    @Option(names = "--run", description = "For a series or a log, follows a run from its last snapshot instead.")
    private boolean ofRun;

    @Option(names = "--job", paramLabel = "JOB", description = "Only this job's slips.")
    private String job = "";

    @Override
    void run() throws IOException {
        Input input = open().input();
        boolean ofSeries = input.hasHistory() && !ofRun;
        if (ofSeries && !input.scenario().edits().isEmpty()) {
            throw new BadInputException(
                    "edits cannot change a series or a log that was captured; add --run to follow a run from its last snapshot");
        }
        PromiseHistory history = chosen(ofSeries ? PromiseHistory.observed(input) : watch(input.scenario()));
        List<EstimateError> errors = ofSeries ? EstimateError.of(input.series()) : List.of();
        TimeBase timeBase = input.snapshot().timeBase();
        Rows slips = new Rows(COLUMNS, history.slips().size(), index -> {
            Slip slip = history.slips().get(index);
            return List.of(
                    history.jobs().get(slip.job()).id(),
                    Rows.time(timeBase, slip.at()),
                    Rows.time(timeBase, slip.from()),
                    Rows.time(timeBase, slip.to()),
                    new Rows.Cell(
                            slip.blame().cause().label(), slip.blame().cause().key()),
                    slip.blame().by(),
                    slip.to() == Times.NONE ? "" : slip.delay(),
                    slip.sentence());
        });
        switch (format) {
            case TABLE -> summarise(history, slips, errors);
            case CSV -> slips.printCsv(console.out());
            case JSON -> {
                Map<String, Object> fields = new LinkedHashMap<>();
                fields.put("causes", totals("cause", history.byCause(), Cause::key, delay -> delay));
                fields.put(
                        "jobs",
                        totals(
                                "job",
                                history.byJob(),
                                number -> history.jobs().get(number).id(),
                                delay -> delay));
                fields.put(
                        "estimates",
                        Rows.of(
                                List.of("lead", "estimates", "median", "typical", "late"),
                                errors.stream()
                                        .map(error -> List.<Object>of(
                                                error.leadText(),
                                                error.estimates(),
                                                error.median(),
                                                error.typical(),
                                                error.late()))
                                        .toList()));
                fields.put("slips", slips);
                Rows.printJson(fields, console.out());
            }
        }
    }

    private PromiseHistory watch(Scenario scenario) {
        return console.watch(scenario, RunSlips.class, run -> new RunSlips(run, false))
                .history();
    }

    private PromiseHistory chosen(PromiseHistory all) {
        if (!job.isEmpty() && all.jobs().stream().noneMatch(one -> one.answersTo(job))) {
            throw new BadInputException("there is no job " + job);
        }
        return job.isEmpty()
                ? all
                : new PromiseHistory(
                        all.jobs(),
                        all.from(),
                        all.until(),
                        all.slips().stream()
                                .filter(slip -> all.jobs().get(slip.job()).answersTo(job))
                                .toList(),
                        Map.of());
    }

    private static <K> Rows totals(
            String title, Map<K, PromiseHistory.Total> totals, Function<K, String> name, LongFunction<Object> delay) {
        return Rows.of(
                List.of(title, "slips", "delay"),
                totals.entrySet().stream()
                        .map(total -> List.of(
                                name.apply(total.getKey()),
                                total.getValue().slips(),
                                delay.apply(total.getValue().delay())))
                        .toList());
    }

    private static Object duration(long seconds) {
        return new Rows.Cell(Durations.brief(seconds), seconds);
    }

    private void summarise(PromiseHistory history, Rows slips, List<EstimateError> errors) {
        if (slips.count() == 0) {
            console.say("No promise moves later or is lost.");
        } else {
            totals("cause", history.byCause(), Cause::label, SlipsCommand::duration)
                    .printTable(console.out());
            console.say("");
            totals(
                            "worst job",
                            history.byJob(),
                            number -> history.jobs().get(number).id(),
                            SlipsCommand::duration)
                    .first(WORST)
                    .printTable(console.out());
            console.say("");
            new Rows(
                            List.of("job", "at", "from", "to", "cause", "what happened"),
                            slips.count(),
                            index -> IntStream.of(0, 1, 2, 3, 4, 7)
                                    .mapToObj(slips.row().apply(index)::get)
                                    .toList())
                    .first(job.isEmpty() ? LISTED : slips.count())
                    .printTable(console.out());
        }
        if (job.isEmpty() && slips.count() > LISTED) {
            console.say("and " + Phrases.count(slips.count() - LISTED)
                    + " more; --job lists one job's, and --format csv all");
        }
        if (!errors.isEmpty()) {
            console.say("\nThe scheduler's estimates against the real starts:");
            Rows.of(
                            List.of("lead time", "estimates", "median start", "typical error", "late"),
                            errors.stream()
                                    .map(error -> List.<Object>of(
                                            error.leadText(),
                                            error.estimates(),
                                            error.medianText(),
                                            Durations.brief(error.typical()),
                                            error.late()))
                                    .toList())
                    .printTable(console.out());
        }
    }
}

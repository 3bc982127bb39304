package org.slipway.app.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.io.Commands;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.report.OptionTables;
import org.slipway.model.report.Rows;
import org.slipway.model.report.Tables;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.schedulers.Schedulers;
import org.slipway.model.study.AssumedFuture;
import org.slipway.model.study.Comparison;
import org.slipway.model.study.Fidelity;
import org.slipway.model.study.Noise;
import org.slipway.model.study.Options;
import org.slipway.model.study.Options.Named;
import org.slipway.model.study.Recommendation;
import org.slipway.views.drawing.study.DecisionReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(description = "Compares one or more scenarios with the baseline: the metrics, and who wins and who loses.")
final class CompareCommand extends InputCommand {
    private static final int ROWS_SHOWN = 20;
    private static final int GROUPS_SHOWN = 10;

    @Option(
            names = "--against",
            paramLabel = "NAME",
            description = "A saved scenario to compare with, in place of the baseline.")
    private String against = "";

    @Option(names = "--with", paramLabel = "NAME", description = "A further saved scenario to compare, or all.")
    private List<String> saved = new ArrayList<>();

    @Option(
            names = "--or",
            paramLabel = "COMMAND",
            description = "A further scenario: the baseline with this edit, as for --do.")
    private List<String> alternatives = new ArrayList<>();

    @Option(
            names = "--by",
            paramLabel = "WHOM",
            description = "job, user, partition, qos, account, size or resource. CSV has these rows alone.")
    private Comparison.By by = Comparison.By.JOB;

    @Option(names = "--future", paramLabel = "KIND", description = FutureOption.HELP)
    private AssumedFuture.Kind future = AssumedFuture.Kind.KNOWN;

    @Option(
            names = "--runs",
            paramLabel = "COUNT",
            description =
                    "Pairs of sampled runs that measure the noise; ${DEFAULT-VALUE} by default, and 0 for none. CSV makes none unless asked.",
            defaultValue = "" + Noise.USUAL_RUNS)
    private int runs;

    @Option(
            names = "--html",
            paramLabel = "FILE",
            description = "Also writes a report, with a recommendation, charts and the commands that apply it.")
    private @Nullable Path html;

    @Option(names = "--question", paramLabel = "TEXT", description = "The report's title.")
    private String question = "";

    @Spec
    private @Nullable CommandSpec command;

    @Override
    void run() throws IOException {
        if (html != null) {
            refuseToReplace(inputs, html);
        }
        Input input = open().input();
        Named reference =
                against.isEmpty() ? Named.of(input.scenario().baseline()) : named("--against", against, input);
        Options found = Options.of(
                reference,
                others(input, reference),
                future,
                input.observations().past(),
                console.trials());
        Stream.concat(Stream.of(reference), others(input, reference).stream())
                .flatMap(one -> Schedulers.standIn(one.scenario()).stream())
                .filter(clause -> !Schedulers.standIn(input.scenario()).equals(Optional.of(clause)))
                .distinct()
                .forEach(clause -> console.warn("warning: in one of the scenarios, " + clause));
        warnOfAssumptions(found);
        boolean asked = requireNonNull(command).commandLine().getParseResult().hasMatchedOption("--runs");
        Options options =
                found.withNoise(format == Rows.Format.CSV && html == null && !asked ? 0 : runs, console.trials());
        if (html != null) {
            DecisionReport.of(input, question.isEmpty() ? options.question() : question, options)
                    .save(html);
        }
        switch (format) {
            case CSV ->
                (options.others().size() == 1 ? winners(options.first()) : OptionTables.stacked(options, this::winners))
                        .printCsv(console.out());
            case JSON -> Rows.printJson(json(options), console.out());
            case TABLE -> print(options);
        }
    }

    private static Named named(String option, String name, Input input) {
        return Named.of(BadInputException.in(option, () -> input.scenarioNamed(name)), input.drafts());
    }

    private List<Named> others(Input input, Named reference) {
        List<Named> all = new ArrayList<>(List.of(Named.of(input.scenario(), input.drafts())));
        for (String name : saved) {
            if (name.equals("all")) {
                input.drafts()
                        .forEach(draft -> all.add(Named.of(input.scenario().withEdits(draft.edits()), input.drafts())));
            } else {
                all.add(named("--with", name, input));
            }
        }
        Scenario start = reference.scenario();
        alternatives.forEach(edit -> all.add(Named.of(
                BadInputException.in("--or '" + edit + "'", () -> start.withAll(Commands.parse(edit, start))))));
        Set<List<Edit>> seen = new HashSet<>(Set.of(start.edits()));
        List<Named> different =
                all.stream().filter(one -> seen.add(one.scenario().edits())).toList();
        return different.isEmpty() ? all.subList(0, 1) : different;
    }

    private void warnOfAssumptions(Options options) {
        if (future == AssumedFuture.Kind.BUSY) {
            return;
        }
        Optional<String> unknown = options.others().stream()
                .flatMap(option -> option.comparison().unknown().stream())
                .findFirst();
        FutureOption.warnIfUnknown(unknown, console);
        if (unknown.isEmpty() && options.future().runsDry()) {
            console.warn(
                    "warning: only the input's jobs are counted, so the queue drains. --future busy keeps jobs arriving");
        }
    }

    private Rows winners(Options.Option option) {
        return Tables.winners(option.comparison(), by, option.noise());
    }

    private Map<String, Object> json(Options options) {
        Map<String, Object> fields = fields(options.first());
        fields.put("assumptions", options.future().sentence());
        fields.put("against", options.reference().name());
        fields.put("recommendation", Recommendation.of(options));
        if (options.others().size() > 1) {
            fields.put("scenarios", options.others().stream().map(this::fields).toList());
        }
        return fields;
    }

    private Map<String, Object> fields(Options.Option option) {
        Comparison comparison = option.comparison();
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("changes", winners(option));
        fields.put("metrics", Tables.metrics(comparison, option.noise()));
        fields.put("noise", noise(option));
        fields.put("replay", comparison.fidelity().map(Fidelity::sentence).orElse(""));
        fields.put("summary", comparison.sentence());
        fields.put("scenario", option.name());
        fields.put("groups", OptionTables.waitsByGroup(comparison, option.noise()));
        return fields;
    }

    private static String noise(Options.Option option) {
        return option.noise().map(known -> known.sentence(option.comparison())).orElse("");
    }

    private void print(Options options) {
        paragraph(options.future().sentence());
        options.first().comparison().fidelity().ifPresent(fidelity -> paragraph(fidelity.sentence()));
        boolean several = options.others().size() > 1;
        if (several) {
            paragraph(Recommendation.of(options));
            OptionTables.sideBySide(options).printTable(console.out());
        }
        for (Options.Option option : options.others()) {
            paragraph((several ? "\n" + option.name() + ". " : "") + option.sentence());
            paragraph(option.whoFeelsIt());
            paragraph(noise(option));
            if (!several) {
                Tables.metrics(option.comparison(), option.noise()).printTable(console.out());
            }
            if (by.grouping().isPresent()) {
                table(OptionTables.byGroup(option.comparison(), by.grouping().get(), option.noise()), !several);
                continue;
            }
            table(OptionTables.waitsByGroup(option.comparison(), option.noise()).first(GROUPS_SHOWN), !several);
            if (!several || by != Comparison.By.JOB) {
                printEnds(winners(option));
            }
        }
    }

    private void printEnds(Rows winners) {
        table(winners.ends(ROWS_SHOWN), true);
        if (winners.count() > ROWS_SHOWN) {
            console.say(
                    "These are the two ends of " + Phrases.count(winners.count(), "row") + "; --format csv gives all.");
        }
    }

    private void paragraph(String text) {
        if (!text.isEmpty()) {
            console.say(text + "\n");
        }
    }

    private void table(Rows rows, boolean setOff) {
        if (setOff && rows.count() > 0) {
            console.say("");
        }
        rows.printTable(console.out());
    }
}

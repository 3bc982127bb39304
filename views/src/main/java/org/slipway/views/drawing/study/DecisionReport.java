package org.slipway.views.drawing.study;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.explain.Agreement;
import org.slipway.model.explain.StandIn;
import org.slipway.model.io.Changes;
import org.slipway.model.message.Phrases;
import org.slipway.model.report.OptionTables;
import org.slipway.model.report.Rows;
import org.slipway.model.report.Tables;
import org.slipway.model.report.TuningReport;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.schedulers.Schedulers;
import org.slipway.model.sim.RunCache;
import org.slipway.model.study.AssumedFuture;
import org.slipway.model.study.Comparison;
import org.slipway.model.study.Fidelity;
import org.slipway.model.study.GroupChange;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Noise;
import org.slipway.model.study.Options;
import org.slipway.model.study.Options.Named;
import org.slipway.model.study.Recommendation;
import org.slipway.model.study.Trials;
import org.slipway.model.study.tune.Tuning;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;

/**
 * A report for someone who must decide: the question, a recommendation, the assumptions, the options, who gains and who
 * loses, and how far the model can be trusted. Its parts stand in the order in which they are added.
 */
public final class DecisionReport {
    private static final int MOST_GROUPS = 12;
    private static final int MOST_ROWS = 10;
    /** More options than this do not fit across a printed page. */
    private static final int MOST_COLUMNS = 4;

    private final Input input;
    private final HtmlReport report;
    private final List<Named> described = new ArrayList<>();
    private final Set<Metric> explained = EnumSet.noneOf(Metric.class);
    private Optional<Fidelity> fidelity = Optional.empty();

    /** @param assumptions what every figure rests on, such as {@link AssumedFuture#sentence} */
    public DecisionReport(Input input, String question, String recommendation, String assumptions) {
        this.input = input;
        report = new HtmlReport(question, input);
        report.recommendation(recommendation);
        report.heading("Assumptions");
        report.say(assumptions);
    }

    /** The whole report on some options, judged by waits. */
    public static DecisionReport of(Input input, String question, Options options) {
        return of(input, question, Recommendation.of(options), options);
    }

    public static DecisionReport of(Input input, String question, String recommendation, Options options) {
        return new DecisionReport(
                        input, question, recommendation, options.future().sentence())
                .options(options.all())
                .sideBySide(options)
                .whoGains(options)
                .charts(options);
    }

    /** On what tuning came to. Who gains is told from runs of its own, which this makes. */
    public static DecisionReport of(Input input, Tuning tuning, Trials trials) {
        TuningReport tables = new TuningReport(tuning);
        Named present = Named.of(tuning.site());
        Named tuned = new Named("Tuned", tuning.site().withAll(tuning.edits()));
        String question =
                "Would other settings improve “" + tuning.gain().metric().label() + "”?";
        DecisionReport report = new DecisionReport(input, question, tuning.sentence(), tables.basis());
        Rows metrics = tables.metrics();
        if (tuning.settings().isEmpty()) {
            report.options(List.of(present))
                    .table(
                            "The figures",
                            "",
                            new Rows(
                                    List.of("metric", present.name()),
                                    metrics.count(),
                                    row -> metrics.row().apply(row).subList(0, 2)));
        } else {
            Options options = Options.of(
                    present,
                    List.of(tuned),
                    AssumedFuture.Kind.BUSY,
                    input.observations().past(),
                    trials);
            List<String> columns = List.of("metric", present.name(), tuned.name(), "change");
            report.options(options.all())
                    .table("Side by side", "", new Rows(columns, metrics.count(), metrics.row()))
                    .whoGains(options.withNoise(
                            Noise.runsFor(options.referenceSide().run()), trials));
            report.report.note("This is from one more future, and not the means above. "
                    + options.future().sentence());
        }
        report.report.listed("Remarks", tables.remarks());
        return report;
    }

    /** Says what each is. The commands that apply them close the report. */
    public DecisionReport options(List<Named> all) {
        described.addAll(all);
        report.heading("The options");
        report.table(
                Rows.of(List.of("option", "What it is"), all, one -> List.of(one.name(), meaning(one.scenario()))));
        return this;
    }

    private String meaning(Scenario scenario) {
        List<String> edits = HtmlReport.described(scenario);
        if (edits.isEmpty()) {
            return "The cluster and its " + scenario.base().policy().preset().key() + " policy as " + input.title()
                    + " has them, with no change.";
        }
        String more = edits.size() > MOST_ROWS ? "; and " + Phrases.count(edits.size() - MOST_ROWS) + " more" : "";
        return "The cluster with " + Phrases.count(edits.size(), "change") + ": "
                + edits.stream().limit(MOST_ROWS).collect(Collectors.joining("; ")) + more + ".";
    }

    public DecisionReport text(String title, String... paragraphs) {
        report.heading(title);
        Stream.of(paragraphs).forEach(report::say);
        return this;
    }

    public DecisionReport script(String title, String script) {
        report.heading(title);
        report.code(script);
        return this;
    }

    /** The text, which may be empty, is a note below it. */
    public DecisionReport table(String title, String text, Rows rows) {
        if (rows.count() > 0) {
            report.heading(title);
            report.table(rows);
            report.note(text);
            explain(rows);
        }
        return this;
    }

    /** Notes the metrics that head a table's rows or columns. */
    private void explain(Rows rows) {
        Set<Object> heads = new HashSet<>(rows.columns());
        IntStream.range(0, rows.count())
                .forEach(row -> heads.add(Rows.value(rows.row().apply(row).get(0))));
        Stream.of(Metric.values())
                .filter(metric -> heads.contains(metric.key()))
                .forEach(explained::add);
    }

    public DecisionReport chart(String title, int height, BiConsumer<Surface, Rect> painter) {
        report.heading(title);
        report.chart(height, painter);
        return this;
    }

    public DecisionReport sideBySide(Options options) {
        String noise = options.first()
                .noise()
                .map(known -> " A change is marked as noise unless it goes the same way in " + known.runs()
                        + " other runs, in which " + known.basis() + ".")
                .orElse(" The changes were not tested against the noise.");
        return table(
                "Side by side",
                "In brackets is the change from “" + options.reference().name() + "”." + noise,
                options.others().size() < MOST_COLUMNS
                        ? OptionTables.sideBySide(options)
                        : OptionTables.oneBelowAnother(options, MOST_COLUMNS - 1));
    }

    public DecisionReport whoGains(Options options) {
        fidelity = options.first().comparison().fidelity();
        report.heading("Who gains and who loses");
        for (Options.Option option : options.others()) {
            report.subheading(
                    "“" + option.name() + "”, against “" + options.reference().name() + "”");
            report.say(option.sentence());
            List<GroupChange> felt = option.felt();
            if (!felt.isEmpty()) {
                report.bars(bothEnds(felt));
            }
            if (option.comparison().unknown().isEmpty()) {
                report.note(leftOut(felt.size()));
            }
        }
        return this;
    }

    /** The greatest gains never crowd out the greatest losses, nor these those. */
    private static List<GroupChange> bothEnds(List<GroupChange> felt) {
        return Stream.of(true, false)
                .flatMap(gains ->
                        felt.stream().filter(one -> (one.change() < 0) == gains).limit(MOST_GROUPS / 2))
                .toList();
    }

    private static String leftOut(int felt) {
        return felt == 0
                ? "No partition, QOS, account, size or resource stands out from the rest beyond the noise."
                : "Up to " + MOST_GROUPS / 2
                        + " of the greatest gains and of the greatest losses are shown. A job is in several groups, and mere reshuffling is left out.";
    }

    public DecisionReport charts(Options options) {
        if (options.others().size() >= MOST_COLUMNS) {
            return this;
        }
        boolean alone = options.others().size() == 1;
        for (Options.Option option : options.others()) {
            ComparisonCharts charts = new ComparisonCharts(
                    option.comparison(), options.reference().name(), option.name(), Palette.LIGHT);
            chart(alone ? "Use over time" : "Use over time: " + option.name(), 230, charts::use);
            if (alone) {
                chart("Waits", 280, charts::waits);
                chart("The two schedules", 400, (surface, bounds) -> charts.overlay(surface, bounds, charts.opening()));
            }
            if (alone && !option.reshuffles()) {
                table(
                        "The jobs that move most",
                        "Before is “" + options.reference().name() + "”, and after is “" + option.name() + "”.",
                        Tables.winners(option.comparison(), Comparison.By.JOB, option.noise())
                                .ends(MOST_ROWS));
            }
        }
        return this;
    }

    public void save(Path file) {
        trust();
        report.listed(
                "What the figures mean",
                explained.stream()
                        .map(metric -> metric.label() + ". " + metric.help())
                        .toList());
        List<Named> edited =
                described.stream().filter(one -> !one.scenario().isBaseline()).toList();
        if (!edited.isEmpty()) {
            report.heading("To apply it");
        }
        for (Named one : edited) {
            report.subheading(one.name());
            report.code(Changes.of(one.scenario(), input.observations()).script());
        }
        report.save(file);
    }

    private void trust() {
        report.heading("How far the model agrees with this cluster");
        Optional<Agreement> agreement = Agreement.of(input, new RunCache());
        agreement.ifPresent(known -> report.say("With no change made, the model's plan " + known.summary() + "."
                + (known.caveat().isEmpty() ? "" : " But " + known.caveat() + ".")));
        fidelity.ifPresent(known -> report.say(known.sentence()));
        if (agreement.isEmpty() && fidelity.isEmpty()) {
            report.say(
                    "This is not known: the input has neither the scheduler's own estimates nor recorded waits to check the model against.");
        }
        StandIn.of(input).ifPresent(clause -> report.say(Phrases.capitalised(clause) + "."));
        Schedulers.knownDifference(input.scenario()).ifPresent(clause -> report.say(Phrases.capitalised(clause) + "."));
        if (!input.notModelled().isEmpty()) {
            report.subheading("Not modelled");
            report.list(input.notModelled());
        }
    }
}

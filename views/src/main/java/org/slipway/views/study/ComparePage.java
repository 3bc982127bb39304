package org.slipway.views.study;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.geometry.Insets;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.slipway.model.report.OptionTables;
import org.slipway.model.report.Rows;
import org.slipway.model.report.Tables;
import org.slipway.model.scenario.Draft;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.study.AssumedFuture;
import org.slipway.model.study.Comparison;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Noise;
import org.slipway.model.study.Options;
import org.slipway.model.study.Options.Named;
import org.slipway.model.study.Recommendation;
import org.slipway.views.drawing.study.DecisionReport;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Worker;
import org.slipway.views.workspace.Workspace;

/** The present scenario, or all, against another: the assumptions, a verdict, a chart, the metrics, and who wins and who loses. */
public final class ComparePage extends VBox {
    /** The present scenario is the first of the others. */
    private record Question(Named reference, List<Named> others, AssumedFuture.Kind kind) {
        boolean sameAs(Question other) {
            return kind == other.kind
                    && others.size() == other.others.size()
                    && reference.sameAs(other.reference)
                    && IntStream.range(0, others.size())
                            .allMatch(i -> others.get(i).sameAs(other.others.get(i)));
        }
    }

    private final Workspace workspace;
    private final Worker worker;
    private final ComboBox<Integer> against;
    private final CheckBox all = new CheckBox("All scenarios");
    /** Empty for the mean waits of all groups. */
    private final ComboBox<Optional<Comparison.By>> by = Controls.choice(
            "by",
            "Group winners and losers",
            Stream.concat(
                            Stream.of(Optional.<Comparison.By>empty()),
                            Stream.of(Comparison.By.values()).map(Optional::of))
                    .toList(),
            one -> one.map(known -> "By " + known.label()).orElse("Largest changes"));

    private final Label verdict = Controls.paragraph("");
    private final Label touched = Controls.paragraph("");
    private final Label basis = Controls.paragraph("", "muted");
    private final Label noiseLine = Controls.paragraph("", "muted");
    private final ComparisonView charts;
    private final RowsTable metrics;
    private final RowsTable winners;
    private final SplitPane tables;
    private final DoubleProperty clarity = new SimpleDoubleProperty();
    private final Button report = Controls.button("report", "Report…", this::saveReport);
    private Optional<Question> asked = Optional.empty();
    private Optional<Question> answered = Optional.empty();
    private Optional<Options> options = Optional.empty();

    public ComparePage(Workspace workspace, Worker worker) {
        this.workspace = workspace;
        this.worker = worker;
        against = Controls.choice("against", "Scenario to compare with", List.of(0), this::title);
        against.setValue(0);
        against.setMaxWidth(200);
        all.setId("all-scenarios");
        all.setMinWidth(USE_PREF_SIZE);
        by.setValue(Optional.empty());
        verdict.setId("verdict");
        touched.setId("touched");
        touched.managedProperty().bind(touched.textProperty().isNotEmpty());
        noiseLine.setId("noise");
        charts = new ComparisonView(workspace);
        metrics = new RowsTable(workspace, "metrics", "");
        winners = new RowsTable(workspace, "winners", "Nothing changes for any of these.");
        basis.setId("compare-basis");
        VBox words = new VBox(basis, verdict, noiseLine, touched);
        words.setPadding(new Insets(6, 10, 6, 10));
        tables = new SplitPane(
                new VBox(
                        Controls.strip(Controls.label("Metrics", "heading"), Controls.spacer(), metrics.csvButton()),
                        metrics),
                new VBox(
                        Controls.strip(
                                Controls.label("Losers and winners", "heading"),
                                by,
                                Controls.spacer(),
                                winners.csvButton()),
                        winners));
        tables.setDividerPositions(0.44);
        metrics.setMinWidth(335);
        SplitPane body = Controls.stacked(charts, tables, 0.55);
        VBox.setVgrow(body, Priority.ALWAYS);
        HBox strip = Controls.strip(
                Controls.label("Against", "heading"),
                against,
                all,
                FutureChoice.of(workspace, "compare-future"),
                charts.choice(),
                Controls.spacer(),
                Controls.button("commands", "Commands…", () -> ChangesDialog.show(workspace, this)),
                report);
        VBox answer = new VBox(words, body);
        answer.opacityProperty().bind(clarity);
        Label working = Controls.label("Running the scenarios…", "muted");
        working.visibleProperty().bind(clarity.isEqualTo(0, 0.01));
        StackPane layers = new StackPane(working, answer);
        VBox.setVgrow(layers, Priority.ALWAYS);
        getChildren().addAll(strip, layers);

        Workspace.follow(this::listScenarios, workspace.scenarios().drafts());
        Workspace.follow(
                this::ask,
                workspace.scenario(),
                workspace.navigation().page(),
                workspace.future(),
                against.valueProperty(),
                all.selectedProperty());
        Workspace.onChange(this::showWinners, by.valueProperty());
        winners.onOpen(row -> options.filter(any -> by.getValue().equals(Optional.of(Comparison.By.JOB)))
                .ifPresent(known -> {
                    workspace.select(
                            known.first().comparison().moved().get(row).job().id());
                    workspace.navigation().go(Page.TIMELINE);
                }));
    }

    private String title(int tab) {
        List<Draft> drafts = workspace.scenarios().drafts().get();
        return tab < drafts.size()
                ? drafts.get(tab).title(workspace.input().get().snapshot().timeBase())
                : "";
    }

    private int reference() {
        return Optional.ofNullable(against.getValue())
                .filter(tab -> tab < workspace.scenarios().drafts().get().size())
                .orElse(0);
    }

    private void listScenarios() {
        int kept = reference();
        int count = workspace.scenarios().drafts().get().size();
        Controls.offer(against, IntStream.range(0, count).boxed().toList());
        against.setValue(kept);
        Controls.show(all, count > 2);
    }

    private Question question() {
        List<Draft> drafts = workspace.scenarios().drafts().get();
        Scenario present = workspace.scenario().get();
        Scenario before =
                reference() == 0 ? present.baseline() : workspace.scenarios().of(reference());
        Set<List<Edit>> seen = new HashSet<>(List.of(before.edits(), present.edits()));
        List<Scenario> rest = IntStream.range(0, all.isSelected() ? drafts.size() : 0)
                .filter(tab ->
                        (tab > 0 || reference() > 0) && seen.add(drafts.get(tab).edits()))
                .mapToObj(workspace.scenarios()::of)
                .toList();
        boolean redundant = !rest.isEmpty() && present.edits().equals(before.edits());
        List<Named> others = Stream.concat(redundant ? Stream.empty() : Stream.of(present), rest.stream())
                .map(scenario -> Named.of(scenario, drafts))
                .toList();
        return new Question(Named.of(before, drafts), others, workspace.future().get());
    }

    private void ask() {
        if (workspace.navigation().page().get() != Page.COMPARE) {
            asked = answered;
            return;
        }
        Question question = question();
        if (asked.filter(question::sameAs).isPresent()) {
            return;
        }
        asked = Optional.of(question);
        answered = Optional.empty();
        // The last comparison fades while the next is made, but that of another input must not show at all.
        Snapshot base = question.reference().scenario().base();
        boolean sameInput = options.filter(
                        last -> last.reference().scenario().base().equals(base))
                .isPresent();
        clarity.set(sameInput ? 0.5 : 0);
        report.setDisable(true);
        Past past = workspace.input().get().observations().past();
        worker.study(
                "Comparing",
                trials -> Options.of(question.reference(), question.others(), question.kind(), past, trials),
                found -> {
                    show(found);
                    charts.show(
                            found.first().comparison(),
                            found.reference().name(),
                            found.first().name());
                    if (!isIdle(found)) {
                        measureNoise(question, found);
                    }
                });
    }

    private static boolean isIdle(Options found) {
        return found.first()
                .scenario()
                .edits()
                .equals(found.reference().scenario().edits());
    }

    private void measureNoise(Question question, Options found) {
        noiseLine.setText("Measuring the noise…");
        worker.study(
                "Measuring the noise",
                trials -> found.withNoise(Noise.runsFor(found.referenceSide().run()), trials),
                tested -> {
                    answered = Optional.of(question);
                    show(tested);
                });
    }

    private void show(Options found) {
        options = Optional.of(found);
        clarity.set(1);
        report.setDisable(false);
        Options.Option present = found.first();
        Comparison comparison = present.comparison();
        boolean several = found.others().size() > 1;
        basis.setText(found.future().sentence()
                + comparison
                        .fidelity()
                        .map(fidelity -> "\n" + fidelity.sentence())
                        .orElse(""));
        verdict.setText(
                isIdle(found)
                        ? "The two are the same. Move a slider or type a command, and this page shows who wins and who loses."
                        : (several ? present.name() + ". " : "") + present.sentence());
        touched.setText(present.noise().isEmpty() ? "" : several ? Recommendation.of(found) : present.whoFeelsIt());
        noiseLine.setText(
                present.noise().map(noise -> noise.sentence(comparison)).orElse(""));
        metrics.show(
                several
                        ? OptionTables.oneBelowAnother(found, Metric.values().length)
                        : Tables.metrics(comparison, present.noise()));
        tables.setDividerPositions(several ? 0.56 : 0.44);
        showWinners();
    }

    private void showWinners() {
        options.map(Options::first)
                .ifPresent(option -> winners.show(by.getValue()
                        .map(chosen -> winners(option, chosen))
                        .orElseGet(() -> OptionTables.waitsByGroup(option.comparison(), option.noise()))));
    }

    private static Rows winners(Options.Option option, Comparison.By by) {
        return by.grouping()
                .map(grouping -> OptionTables.byGroup(option.comparison(), grouping, option.noise()))
                .orElseGet(() -> Tables.winners(option.comparison(), by, option.noise()));
    }

    private void saveReport() {
        Saving.ask(workspace, this, "report.html", this::saveReport);
    }

    public void saveReport(Path file) {
        options.ifPresent(found -> DecisionReport.of(workspace.input().get(), found.question(), found)
                .save(file));
    }
}

package org.slipway.views.study;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.geometry.Insets;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.slipway.model.report.Tables;
import org.slipway.model.scenario.Draft;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.study.Comparison;
import org.slipway.model.study.Noise;
import org.slipway.views.drawing.study.HtmlReport;
import org.slipway.views.metrics.Basis;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Worker;
import org.slipway.views.workspace.Workspace;

/** The present scenario against another: a verdict, a chart, the metrics, and who wins and who loses. */
public final class ComparePage extends VBox {
    private record Question(Scenario before, Scenario after) {}

    private final Workspace workspace;
    private final Worker worker;
    private final ComboBox<Integer> against;
    private final ComboBox<Comparison.By> by = Controls.choice(
            "by",
            "Group winners and losers",
            List.of(Comparison.By.values()),
            one -> "By " + one.name().toLowerCase(Locale.ROOT));
    private final Label verdict = Controls.paragraph("");
    private final Label basis = Controls.paragraph("", "muted");
    private final Label noiseLine = Controls.paragraph("", "muted");
    private final ComparisonView charts;
    private final RowsTable metrics;
    private final RowsTable winners;
    private final Button report = Controls.button("report", "Report…", this::saveReport);
    private Optional<Question> asked = Optional.empty();
    private Optional<Comparison> comparison = Optional.empty();
    private Optional<Noise> noise = Optional.empty();

    public ComparePage(Workspace workspace, Worker worker) {
        this.workspace = workspace;
        this.worker = worker;
        against = Controls.choice("against", "Scenario to compare with", List.of(0), this::title);
        against.setValue(0);
        against.setMaxWidth(240);
        by.setValue(Comparison.By.JOB);
        verdict.setId("verdict");
        noiseLine.setId("noise");
        charts = new ComparisonView(workspace);
        metrics = new RowsTable(workspace, "metrics", "");
        winners = new RowsTable(workspace, "winners", "No start moves.");
        basis.setId("compare-basis");
        VBox words = new VBox(verdict, basis, noiseLine);
        words.setPadding(new Insets(6, 10, 6, 10));
        SplitPane tables = new SplitPane(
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
        tables.setDividerPositions(0.39);
        metrics.setMinWidth(335);
        SplitPane body = Controls.stacked(charts, tables, 0.6);
        VBox.setVgrow(body, Priority.ALWAYS);
        getChildren()
                .addAll(
                        Controls.strip(
                                Controls.label("Against", "heading"),
                                against,
                                charts.choice(),
                                Controls.spacer(),
                                Controls.button("commands", "Commands…", () -> ChangesDialog.show(workspace, this)),
                                report),
                        words,
                        body);
        Workspace.follow(this::listScenarios, workspace.scenarios().drafts());
        Workspace.follow(this::ask, workspace.scenario(), workspace.navigation().page(), against.valueProperty());
        Workspace.onChange(this::showWinners, by.valueProperty());
        winners.onOpen(row -> comparison
                .filter(any -> by.getValue() == Comparison.By.JOB)
                .ifPresent(known -> {
                    workspace.select(known.moved().get(row).job().id());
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
        Controls.offer(
                against,
                IntStream.range(0, workspace.scenarios().drafts().get().size())
                        .boxed()
                        .toList());
        against.setValue(kept);
    }

    private void ask() {
        if (workspace.navigation().page().get() != Page.COMPARE) {
            asked = asked.filter(any -> noise.isPresent());
            return;
        }
        Scenario after = workspace.scenario().get();
        Scenario before =
                reference() == 0 ? after.baseline() : workspace.scenarios().of(reference());
        if (asked.filter(
                        old -> old.after().equals(after) && old.before().edits().equals(before.edits()))
                .isPresent()) {
            return;
        }
        asked = Optional.of(new Question(before, after));
        noise = Optional.empty();
        // The last comparison fades while the next is made, but that of another input must not show at all.
        boolean sameInput = comparison
                .filter(last -> last.after().run().scenario().base().equals(after.base()))
                .isPresent();
        setOpacity(sameInput ? 0.5 : 0);
        report.setDisable(true);
        Past past = workspace.input().get().observations().past();
        worker.study("Comparing", trials -> Comparison.of(before, after, past, trials), found -> {
            comparison = Optional.of(found);
            show(found);
            if (found.moved().isEmpty() && before.edits().equals(after.edits())) {
                return;
            }
            noiseLine.setText("Measuring the noise…");
            worker.study(
                    "Measuring the noise",
                    trials -> Noise.of(before, after, past, Noise.USUAL_RUNS, trials),
                    measured -> {
                        noise = Optional.of(measured);
                        noiseLine.setText(measured.sentence(found));
                        metrics.show(Tables.metrics(found, noise));
                    });
        });
    }

    private void show(Comparison found) {
        setOpacity(1);
        report.setDisable(false);
        boolean same = found.before()
                .run()
                .scenario()
                .edits()
                .equals(found.after().run().scenario().edits());
        verdict.setText(
                found.fidelity().map(fidelity -> fidelity.sentence() + "\n").orElse("")
                        + (same
                                ? "The two are the same. Move a slider or type a command, and this page shows who wins and who loses."
                                : found.effects().sentence()));
        basis.setText(Basis.ofBoth(found));
        noiseLine.setText("");
        charts.show(found, title(reference()));
        metrics.show(Tables.metrics(found, noise));
        showWinners();
    }

    private void showWinners() {
        comparison.ifPresent(found -> winners.show(Tables.winners(found, by.getValue())));
    }

    private void saveReport() {
        Saving.ask(workspace, this, "report.html", this::saveReport);
    }

    public void saveReport(Path file) {
        comparison.ifPresent(found -> HtmlReport.of(workspace.input().get(), found, noise, title(reference()))
                .save(file));
    }
}

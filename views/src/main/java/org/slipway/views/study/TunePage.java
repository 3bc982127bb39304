package org.slipway.views.study;

import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.slipway.model.policy.Policy;
import org.slipway.model.report.TuningReport;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.study.Metric;
import org.slipway.model.study.tune.Tuner;
import org.slipway.model.study.tune.Tuning;
import org.slipway.views.drawing.study.DecisionReport;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Worker;
import org.slipway.views.workspace.Workspace;

/** Searches the scheduler's settings for a metric. The winner opens as a scenario. */
public final class TunePage extends VBox {
    private final Workspace workspace;
    private final Worker worker;
    private final ComboBox<Metric> metric = Controls.choice(
            "tune-for",
            "Metric to improve",
            Stream.of(Metric.values()).filter(one -> one.direction() != 0).toList(),
            Metric::label);
    private final CheckBox guarded = new CheckBox("Keep within the guards");
    private final Label searched = Controls.paragraph("", "muted");
    private final Label basis = Controls.paragraph("", "muted");
    private final Label verdict = Controls.paragraph("", "heading");
    private final VBox remarks = new VBox(6);
    private final RowsTable metrics;
    private final ObjectProperty<Optional<Tuning>> found = new SimpleObjectProperty<>(Optional.empty());

    public TunePage(Workspace workspace, Worker worker) {
        this.workspace = workspace;
        this.worker = worker;
        metric.setValue(Metric.MEAN_WAIT);
        guarded.setSelected(true);
        verdict.setId("tuning");
        metrics = new RowsTable(workspace, "tuned-metrics", "The metrics before and after will be here.");
        Button run = Controls.button("run-tuning", "Tune", this::run);
        run.getStyleClass().add(Styles.ACCENT);
        Button open = Controls.button("open-tuning", "Open as a scenario", this::open);
        open.disableProperty()
                .bind(found.map(
                        known -> known.filter(one -> !one.settings().isEmpty()).isEmpty()));
        Button report = Controls.button(
                "tuning-report", "Report…", () -> Saving.ask(workspace, this, "tuning.html", this::saveReport));
        report.disableProperty().bind(found.map(Optional::isEmpty));
        Label guards = Controls.paragraph(
                "The guards: no partition's, QOS's, account's or size's longest wait grows by more than a tenth, a backfill pass stays affordable, and the doctor finds nothing new.",
                "muted");
        VBox words = new VBox(searched, guards, basis, verdict, remarks);
        words.getStyleClass().add("pad");
        Stream.of(basis, verdict)
                .forEach(label ->
                        label.managedProperty().bind(label.textProperty().isNotEmpty()));
        SplitPane body = Controls.stacked(
                Controls.scrolling(words),
                new VBox(
                        Controls.strip(Controls.label("Metrics", "heading"), Controls.spacer(), metrics.csvButton()),
                        metrics),
                0.45);
        VBox.setVgrow(body, Priority.ALWAYS);
        getChildren()
                .addAll(
                        Controls.strip(
                                Controls.label("Improve", "heading"),
                                metric,
                                guarded,
                                run,
                                Controls.spacer(),
                                report,
                                open),
                        body);
        Workspace.follow(() -> searched.setText(searchedIn(workspace.scenario().get())), workspace.scenario());
        Workspace.onChange(() -> found.set(Optional.empty()), workspace.input());
        Workspace.follow(() -> found.get().ifPresentOrElse(this::show, this::clear), found);
    }

    private static String searchedIn(Scenario scenario) {
        Policy policy = scenario.edited().policy();
        return Catalogue.tunables(policy).stream()
                .filter(one ->
                        one.setting().applies().test(policy) && !one.values().isEmpty())
                .map(one -> Catalogue.nameUnder(policy, one.setting()))
                .collect(Collectors.joining(", ", "It searches ", "."));
    }

    private void run() {
        Scenario scenario = workspace.scenario().get();
        Past past = workspace.input().get().observations().past();
        Tuner.Goal goal = new Tuner.Goal(metric.getValue(), guarded.isSelected(), List.of(), List.of());
        found.set(Optional.empty());
        worker.study(
                "Tuning",
                trials -> Tuner.tune(
                        scenario, past, goal, trials, stage -> Platform.runLater(() -> basis.setText(stage + "…"))),
                tuning -> found.set(Optional.of(tuning)));
    }

    private void clear() {
        basis.setText("");
        verdict.setText("");
        remarks.getChildren().clear();
        metrics.empty();
    }

    private void show(Tuning tuning) {
        TuningReport report = new TuningReport(tuning);
        basis.setText(report.basis());
        verdict.setText(tuning.sentence());
        remarks.getChildren()
                .setAll(report.remarks().stream().map(Controls::paragraph).toList());
        metrics.show(report.metrics());
    }

    private void saveReport(Path file) {
        Input input = workspace.input().get();
        found.get()
                .ifPresent(tuning -> worker.study(
                        "Writing the report",
                        trials -> DecisionReport.of(input, tuning, trials),
                        report -> workspace.attempt(() -> report.save(file))));
    }

    private void open() {
        found.get().ifPresent(tuning -> {
            workspace.scenarios().branch(tuning.site().withAll(tuning.edits()));
            workspace.navigation().go(Page.COMPARE);
        });
    }
}

package org.slipway.views.study;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.slipway.model.report.MaintenanceReport;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.study.maintenance.Approach;
import org.slipway.model.study.maintenance.Maintenance;
import org.slipway.model.study.maintenance.WorkForm;
import org.slipway.views.drawing.study.MaintenanceChart;
import org.slipway.views.drawing.study.SiteWork;
import org.slipway.views.drawing.study.StudyReports;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Worker;
import org.slipway.views.workspace.Workspace;

/** Plans a full or a rolling outage. Each way to do it opens as a scenario. */
public final class MaintenancePage extends VBox {
    private static final String INTRODUCTION =
            "Say what must go down, and Slipway chooses the order and the times. Leave the racks at a time blank for a full outage.";

    private enum Detail {
        STEPS("Steps"),
        DELAYED("Who is delayed"),
        JOBS("Delayed jobs"),
        SCRIPT("Script");

        private final String label;

        Detail(String label) {
            this.label = label;
        }
    }

    private final Workspace workspace;
    private final Worker worker;
    private final StudyForm form = new StudyForm("plan-maintenance", "Plan", this::run);
    private final TextField down = form.field("maintain-nodes", "Nodes", "", "all", "A host list, or 'rack 3'.");
    private final TextField length =
            form.field("maintain-for", "Each down for", "4h", "", "How long a node is out of service.");
    private final TextField atOnce =
            form.field("maintain-at-once", "Racks at a time", "1", "all", "Blank for a full outage.");
    private final TextField racks = form.field(
            "maintain-racks",
            "Racks",
            "",
            "as under Machine",
            "The nodes to a rack, or host lists with spaces between them.");
    private final TextField keptUp = form.field(
            "maintain-keep-up", "Keep up, %", "", "none", "The share of each partition's nodes that stays in service.");
    private final TextField hours =
            form.field("maintain-hours", "Hours", "", "any; or 08:00-18:00", "Each outage lies wholly within them.");
    private final TextField days = form.field(
            "maintain-days", "Days", "", "any; or mon-fri", "A night belongs to the day on which it begins.");
    private final TextField from =
            form.field("maintain-from", "Not before", "", "now; or Tue 08:00", "The earliest start.");
    private final TextField by = form.field("maintain-by", "Done by", "", "in 30 days", "The latest finish.");
    private final Label basis = Controls.paragraph("", "muted");
    private final Label future = Controls.paragraph("", "muted");
    private final Label verdict = Controls.paragraph("", "heading");
    private final ComboBox<Detail> detail = Controls.choice(
            "maintenance-detail", "What to show of the option", List.of(Detail.values()), one -> one.label);
    private final Label chosenName = Controls.label("", "heading");
    private final Label particulars = Controls.paragraph("", "basis");
    private final TextArea script = new TextArea();
    private final RowsTable options;
    private final RowsTable details;
    private final StudyPlot chart;
    private final ObjectProperty<Optional<MaintenanceReport>> found = new SimpleObjectProperty<>(Optional.empty());

    public MaintenancePage(Workspace workspace, Worker worker) {
        this.workspace = workspace;
        this.worker = worker;
        verdict.setId("maintenance");
        script.setId("maintenance-script");
        script.setEditable(false);
        script.getStyleClass().add("command");
        script.setPrefHeight(80);
        VBox.setVgrow(script, Priority.ALWAYS);
        detail.setValue(Detail.STEPS);
        options = new RowsTable(
                workspace, "maintenance-options", "The plan, a plain outage and reboot ASAP will be here.");
        options.setFixedCellSize(26);
        options.setMinHeight(124);
        options.setPrefHeight(124);
        VBox.setVgrow(options, Priority.NEVER);
        options.onOpen(row -> open());
        details = new RowsTable(
                workspace, "maintenance-details", "The steps, and those who are clearly delayed, are listed here.");
        details.setPrefHeight(80);
        chart = new StudyPlot(
                workspace, "maintenance-chart", "When which nodes are down", "When which nodes are down will be here.");
        Button open = Controls.button("open-maintenance", "Open as a scenario", this::open);
        Button report = Controls.button("maintenance-report", "Report…", this::save);
        Stream.of(open, report).forEach(button -> button.disableProperty().bind(found.map(Optional::isEmpty)));
        form.getChildren().add(basis);
        VBox words = new VBox(future, verdict);
        words.getStyleClass().add("pad");
        VBox below = new VBox(
                Controls.strip(chosenName, detail, Controls.spacer(), details.csvButton(), report, open),
                particulars,
                details,
                script);
        SplitPane body = Controls.stacked(chart, below, 0.5);
        VBox.setVgrow(body, Priority.ALWAYS);
        getChildren().add(form.beside(new VBox(words, options, body)));
        VBox.setVgrow(getChildren().get(0), Priority.ALWAYS);
        Workspace.onChange(() -> found.set(Optional.empty()), workspace.input());
        Workspace.follow(this::show, found);
        Workspace.follow(
                this::showDetail,
                found,
                detail.valueProperty(),
                options.getSelectionModel().selectedItemProperty());
    }

    private void run() {
        Scenario site = workspace.scenario().get();
        Observations seen = workspace.input().get().observations();
        String nodes = down.getText();
        WorkForm typed = new WorkForm(
                racks.getText(),
                atOnce.getText(),
                length.getText(),
                hours.getText(),
                days.getText(),
                keptUp.getText(),
                from.getText(),
                by.getText());
        found.set(Optional.empty());
        workspace.problem().set("");
        worker.study(
                "Planning the maintenance",
                trials -> Maintenance.plan(
                        site, seen.past(), SiteWork.read(site.edited(), nodes, typed), Maintenance.USUAL_RUNS, trials),
                plan -> found.set(Optional.of(new MaintenanceReport(plan, seen))));
    }

    private void show() {
        verdict.setText(found.get().map(MaintenanceReport::recommendation).orElse(INTRODUCTION));
        StudyForm.state(found.get().map(MaintenanceReport::assumptions).orElse(List.of()), future, basis);
        options.empty();
        chart.show(null);
        found.get().ifPresent(report -> {
            options.show(report.briefOptions());
            options.getSelectionModel().select(0);
            chart.show((surface, bounds) ->
                    new MaintenanceChart(report.plan(), workspace.palette()).paint(surface, bounds));
        });
    }

    private Approach chosen(MaintenanceReport report) {
        List<Approach> all = report.plan().approaches();
        return all.get(options.chosen().filter(row -> row < all.size()).orElse(0));
    }

    private void showDetail() {
        Controls.show(script, detail.getValue() == Detail.SCRIPT);
        Controls.show(details, detail.getValue() != Detail.SCRIPT);
        chosenName.setText(found.get().map(report -> chosen(report).name()).orElse("The plan"));
        particulars.setText(
                found.get().map(report -> report.particulars(chosen(report))).orElse(""));
        script.setText(found.get().map(report -> report.script(chosen(report))).orElse(""));
        details.empty();
        found.get()
                .ifPresent(report -> details.show(
                        switch (detail.getValue()) {
                            case STEPS, SCRIPT -> report.steps(chosen(report));
                            case DELAYED -> report.delayed(chosen(report));
                            case JOBS -> report.jobs(chosen(report));
                        }));
    }

    private void open() {
        found.get().ifPresent(report -> {
            workspace.scenarios().branch(report.plan().option(chosen(report)).scenario());
            workspace.navigation().go(Page.COMPARE);
        });
    }

    private void save() {
        Input input = workspace.input().get();
        found.get()
                .ifPresent(report -> Saving.ask(
                        workspace, this, "maintenance.html", file -> StudyReports.save(report, input, file)));
    }
}

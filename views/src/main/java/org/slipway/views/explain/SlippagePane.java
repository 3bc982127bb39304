package org.slipway.views.explain;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.Separator;
import javafx.scene.control.TableView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.slipway.model.explain.slips.PromiseHistory;
import org.slipway.model.explain.slips.Slip;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.views.drawing.Selection;
import org.slipway.views.drawing.history.Slippage;
import org.slipway.views.metrics.Basis;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Insights;
import org.slipway.views.workspace.Workspace;

/** The jobs that slip most beside their staircases and, for a series, how good the scheduler's estimates were. */
public final class SlippagePane extends VBox {
    private static final int MOST_LISTED = 1000;
    /** From this width, the list also has users and causes. */
    private static final double WIDE = 1100;

    private record Worst(int number, String id, String user, PromiseHistory.Total total, Slippage of) {
        /** The cause of its longest slip. */
        String cause() {
            return of.slipsOf(number).stream()
                    .max(Comparator.comparingLong(Slip::delay))
                    .map(slip -> slip.blame().cause().label())
                    .orElse("");
        }
    }

    private final Workspace workspace;
    private final Label summary = Controls.paragraph("");
    private final Label basis = Controls.paragraph("", "muted");
    private final TableView<Worst> worst = new TableView<>();
    private final GridPane errors = new GridPane(16, 1);
    private boolean following;

    public SlippagePane(Workspace workspace, Navigator navigator) {
        this.workspace = workspace;
        Insights insights = workspace.insights();
        ComboBox<Boolean> source = Controls.choice(
                "slips-of",
                "Where slips come from",
                List.of(true, false),
                series -> series ? "As observed" : "From a run");
        source.valueProperty().bindBidirectional(insights.ofSeries());
        source.setMinWidth(USE_PREF_SIZE);
        Workspace.follow(() -> Controls.show(source, workspace.input().get().hasHistory()), workspace.input());
        Button all = Controls.button(
                "worst-jobs", "Show all", () -> workspace.selection().set(Selection.NONE));
        Workspace.follow(() -> Controls.show(all, workspace.selection().get().hasJob()), workspace.selection());
        summary.setId("slip-summary");
        basis.setId("slip-basis");
        errors.setId("estimate-errors");
        errors.setPadding(new Insets(4, 10, 6, 10));

        worst.setId("worst");
        worst.setAccessibleText("Jobs that slip most");

        worst.setPlaceholder(Controls.label("No job slips.", "muted"));
        worst.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_FLEX_LAST_COLUMN);
        Controls.column(worst, "Job", 80, Worst::id);
        Controls.column(worst, "Slips", 56, row -> Phrases.count(row.total().slips()));
        Controls.column(worst, "Delay", 76, row -> Durations.brief(row.total().delay()));
        Controls.column(worst, "User", 96, Worst::user);
        Controls.column(worst, "Longest slip", 150, Worst::cause);
        worst.getColumns().forEach(column -> column.setMinWidth(column.getPrefWidth()));
        widthProperty().addListener((observed, before, width) -> fit(width.doubleValue() >= WIDE));
        fit(false);
        worst.getSelectionModel()
                .selectedItemProperty()
                .addListener((observed, before, row) -> insights.slippage()
                        .get()
                        .filter(slippage -> row != null && !following)
                        .filter(slippage -> !navigator.select(slippage, row.number()))
                        .ifPresent(slippage -> navigator.show(
                                slippage,
                                row.number(),
                                slippage.slipsOf(row.number()).get(0).at())));

        HBox strip = Controls.strip(source, new VBox(summary, basis), Controls.spacer(), all);
        HBox list = new HBox(worst, new Separator(Orientation.VERTICAL));
        BorderPane body = new BorderPane(new StaircaseCanvas(workspace, navigator), null, null, errors, list);
        Workspace.follow(
                () -> Stream.of(list, strip)
                        .forEach(part -> Controls.show(
                                part, !workspace.panes().veil().get().asks("slips"))),
                workspace.panes().veil());
        Pending pending = new Pending(insights, insights.slippage(), body);
        worst.setMinHeight(0);
        worst.setPrefHeight(100);
        VBox.setVgrow(pending, Priority.ALWAYS);

        strip.setMinHeight(USE_PREF_SIZE);
        getChildren().addAll(strip, pending);
        Workspace.follow(
                () -> insights.slippage()
                        .get()
                        .ifPresentOrElse(
                                this::show, () -> Stream.of(summary, basis).forEach(label -> label.setText(""))),
                insights.slippage());
        Workspace.onChange(() -> insights.slippage().get().ifPresent(this::followSelection), workspace.selection());
    }

    private void fit(boolean wide) {
        worst.getColumns().stream().skip(3).forEach(column -> column.setVisible(wide));
        worst.setPrefWidth(wide ? 480 : 232);
    }

    private String basis(Slippage slippage) {
        TimeBase clock = workspace.moment().timeBase();
        Scenario scenario = workspace.scenario().get();
        return slippage.ofSeries()
                ? "As observed in the scheduler's own estimates, up to "
                        + clock.brief(slippage.history().until()) + "."
                : Basis.sentence(
                        scenario, scenario.base().now(), slippage.history().until());
    }

    private void show(Slippage slippage) {
        List<Slip> slips = slippage.history().slips();
        summary.setText((slips.isEmpty()
                        ? "No slips"
                        : Phrases.count(slips.size(), "slip") + " of "
                                + Phrases.count(slippage.byJob().size(), "job") + ", by "
                                + Durations.brief(
                                        slips.stream().mapToLong(Slip::delay).sum()) + " in all")
                + (slippage.cut()
                        ? ", up to "
                                + workspace
                                        .moment()
                                        .timeBase()
                                        .brief(slippage.history().until()) + "; 'slipway slips' follows the whole run."
                        : ".")
                + (slips.isEmpty() ? "" : " Click a step to go there."));
        basis.setText(basis(slippage));
        following = true;
        worst.getItems()
                .setAll(slippage.byJob().entrySet().stream()
                        .limit(MOST_LISTED)
                        .map(job -> new Worst(
                                job.getKey(),
                                slippage.id(job.getKey()),
                                slippage.history()
                                        .jobs()
                                        .get(job.getKey())
                                        .owner()
                                        .user(),
                                job.getValue(),
                                slippage))
                        .toList());
        followSelection(slippage);
        errors.getChildren().clear();

        addErrors("muted", "Estimates that looked ahead", "Number", "Median start", "Typical error", "Late");
        slippage.errors()
                .forEach(error -> addErrors(
                        "value",
                        error.leadText(),
                        Phrases.count(error.estimates()),
                        error.medianText(),
                        Durations.brief(error.typical()),
                        Phrases.count(error.late())));
    }

    private void addErrors(String style, String... cells) {
        errors.addRow(
                errors.getRowCount(),
                Stream.of(cells).map(cell -> Controls.label(cell, style)).toArray(Node[]::new));
    }

    private void followSelection(Slippage slippage) {
        int number = slippage.numberOf(workspace.moment(), workspace.selection().get());
        Controls.show(errors, number < 0 && !slippage.errors().isEmpty());
        following = true;
        Controls.select(
                worst, worst.getItems().stream().map(Worst::number).toList().indexOf(number));
        following = false;
    }
}

package org.slipway.views.inspector;

import java.util.List;
import java.util.function.Function;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.slipway.model.explain.Agreement;
import org.slipway.model.explain.Difference;
import org.slipway.model.report.AgreementReport;
import org.slipway.model.report.DisagreementArchive;
import org.slipway.model.scenario.Input;
import org.slipway.model.time.Times;
import org.slipway.views.study.Saving;
import org.slipway.views.theme.Controls;
import org.slipway.views.theme.Prose;
import org.slipway.views.workspace.Errand;
import org.slipway.views.workspace.Workspace;

/** The first decision that differs from the real scheduler's with its likeliest cause, above all the jobs that differ. */
public final class AgreementTable extends StackPane {
    private static final int LEAST_TABLE_HEIGHT = 200;
    private static final double LETTER = 7.5;
    private static final double WIDEST_COLUMN = 900;

    private final Workspace workspace;
    private final TableView<Difference> table = new TableView<>();
    private final VBox words = new VBox(10);
    private final CheckBox withStale = new CheckBox("List stale estimates");
    private final Label saved = Controls.paragraph("", "muted");

    public AgreementTable(Workspace workspace) {
        this.workspace = workspace;
        table.setId("differences");
        table.setAccessibleText("Decisions that differ from the real scheduler's");

        table.getSelectionModel().selectedItemProperty().addListener((observed, before, difference) -> {
            if (difference != null) {
                workspace.select(difference.id());
            }
        });
        words.setId("first-difference");
        withStale.setId("with-stale");
        Button save = Controls.button("save-report", "Save anonymised report…", this::save);
        Controls.hint(
                save,
                "Saves this comparison with the snapshot. Users, accounts, job names and hosts are replaced. "
                        + DisagreementArchive.KEPT_NAMES);
        HBox actions = new HBox(16, save, withStale);
        actions.setAlignment(Pos.CENTER_LEFT);
        VBox text = new VBox(words, actions, saved);
        Prose.style(text);
        table.setMinHeight(LEAST_TABLE_HEIGHT);
        table.setPrefHeight(LEAST_TABLE_HEIGHT);
        VBox.setVgrow(table, Priority.ALWAYS);
        ScrollPane page = Controls.scrolling(new VBox(text, table));
        page.setFitToHeight(true);
        getChildren().add(page);

        Workspace.follow(this::showWords, workspace.agreement());
        Workspace.follow(this::showRows, workspace.agreement(), withStale.selectedProperty());
    }

    private void addColumns() {
        String they = workspace.input().get().observations().scheduler().label();
        table.getColumns().clear();
        column("#", difference -> Integer.toString(difference.place()));
        column("Job", Difference::id);
        column(
                "Difference",
                difference -> difference.kind().label() + (difference.asOfPass() ? ", at the last pass" : ""));
        column(they + "'s start", difference -> start(difference.theirs()));
        column("Slipway's start", difference -> start(difference.ours()));
        column(they + "'s nodes", difference -> nodes(difference.theirs()));
        column("Slipway's nodes", difference -> nodes(difference.ours()));

        column(they + "'s reason", difference -> difference.code().replace('_', ' '));
        column("Slipway's reason", difference -> difference.reason().label());
        column("Not modelled", Difference::notModelled);
    }

    private void column(String title, Function<Difference, String> text) {
        Controls.column(table, title, 0, text);
    }

    private String start(Difference.Choice choice) {
        return choice.start() == Times.NONE
                ? "none"
                : workspace.input().get().snapshot().timeBase().format(choice.start());
    }

    private String nodes(Difference.Choice choice) {
        return workspace.input().get().snapshot().cluster().hostList(choice.nodes());
    }

    private void showWords() {
        words.getChildren().clear();
        Controls.show(saved, false);
        workspace.agreement().get().ifPresent(agreement -> {
            AgreementReport report =
                    new AgreementReport(agreement, workspace.input().get().snapshot());
            words.getChildren()
                    .addAll(
                            Controls.paragraph(report.verdict(), "verdict-line"),
                            Controls.paragraph(
                                    "Slipway plans without the starts that "
                                            + agreement.scheduler().label()
                                            + " expects, and then compares the two. This is of the snapshot as it was read, with no edits.",
                                    "muted"));
            agreement.disagreements().stream()
                    .findFirst()
                    .ifPresent(first -> words.getChildren().add(card(first, report.firstDecision())));
            Controls.show(withStale, !agreement.stale().isEmpty());
        });
    }

    private VBox card(Difference first, List<String> lines) {
        VBox card = new VBox(Controls.link("first-job", lines.get(0), () -> workspace.select(first.id())));
        lines.stream().skip(1).forEach(line -> card.getChildren().add(Controls.paragraph(line)));
        card.getStyleClass().add("card");
        return card;
    }

    private void showRows() {
        table.getItems().clear();
        addColumns();
        table.getItems()
                .setAll(workspace
                        .agreement()
                        .get()
                        .map(withStale.isSelected() ? Agreement::unlike : Agreement::disagreements)
                        .orElse(List.of()));
        Controls.show(table, !table.getItems().isEmpty());
        for (TableColumn<Difference, ?> column : table.getColumns()) {
            int longest = table.getItems().stream()
                    .mapToInt(difference ->
                            String.valueOf(column.getCellData(difference)).length())
                    .max()
                    .orElse(0);
            column.setVisible(longest > 0);
            column.setPrefWidth(Math.min(
                    WIDEST_COLUMN, LETTER * (Math.max(longest, column.getText().length()) + 3)));
        }
    }

    private void save() {
        Input input = workspace.input().get();
        Saving.ask(
                workspace,
                this,
                "disagreement.zip",
                file -> Errand.of(workspace).save(file, path -> DisagreementArchive.save(input, path), status -> {
                    saved.setText(status + " " + DisagreementArchive.KEPT_NAMES);
                    Controls.show(saved, !status.isEmpty());
                }));
    }
}

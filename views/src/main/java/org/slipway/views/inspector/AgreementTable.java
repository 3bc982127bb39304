package org.slipway.views.inspector;

import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TableView;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.slipway.model.explain.Agreement;
import org.slipway.model.explain.Difference;
import org.slipway.model.report.AgreementReport;
import org.slipway.model.report.DisagreementArchive;
import org.slipway.views.study.Saving;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Workspace;

/** The first decision that differs from Slurm's with its likeliest cause, beside all the jobs that differ. */
public final class AgreementTable extends SplitPane {
    private final Workspace workspace;
    private final TableView<Difference> table = new TableView<>();
    private final VBox words = new VBox(4);
    private final CheckBox withStale = new CheckBox("List stale estimates");
    private final Label saved = Controls.paragraph("", "muted");

    public AgreementTable(Workspace workspace) {
        this.workspace = workspace;
        table.setId("differences");
        table.setAccessibleText("Decisions that differ from Slurm's");
        table.setPlaceholder(Controls.label("No decision differs.", "muted"));
        addColumns();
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
        FlowPane actions = new FlowPane(12, 4, save, withStale);
        VBox side = new VBox(8, actions, saved, words);
        side.getStyleClass().add("pad");
        getItems().addAll(Controls.scrolling(side), table);
        setDividerPositions(0.45);
        Workspace.follow(this::showWords, workspace.agreement());
        Workspace.follow(this::showRows, workspace.agreement(), withStale.selectedProperty());
    }

    private void addColumns() {
        Controls.column(table, "#", 50, difference -> Integer.toString(difference.place()));
        Controls.column(table, "Job", 80, Difference::id);
        Controls.column(table, "Slurm", 250, difference -> choice(difference.theirs()));
        Controls.column(table, "Slipway", 250, difference -> choice(difference.ours()));
        Controls.column(
                table, "Difference", 250, difference -> difference.kind().label());
        Controls.column(table, "Slurm's reason", 190, Difference::code);
        Controls.column(
                table,
                "Slipway's reason",
                160,
                difference -> difference.reason().label());
        Controls.column(table, "Not modelled", 500, Difference::notModelled);
    }

    private String choice(Difference.Choice choice) {
        return choice.describe(workspace.input().get().snapshot());
    }

    private void showWords() {
        words.getChildren().clear();
        Controls.show(saved, false);
        workspace.agreement().get().ifPresent(agreement -> {
            AgreementReport report =
                    new AgreementReport(agreement, workspace.input().get().snapshot());
            List<String> lines = report.firstDecision();
            agreement.disagreements().stream()
                    .findFirst()
                    .ifPresent(first -> words.getChildren()
                            .add(Controls.link("first-job", lines.get(0), () -> workspace.select(first.id()))));
            lines.stream().skip(1).forEach(line -> words.getChildren().add(Controls.paragraph(line)));
            words.getChildren()
                    .add(Controls.paragraph(report.verdict() + " Edits are not part of this comparison.", "muted"));
            Controls.show(withStale, !agreement.stale().isEmpty());
        });
    }

    private void showRows() {
        table.getItems()
                .setAll(workspace
                        .agreement()
                        .get()
                        .map(withStale.isSelected() ? Agreement::unlike : Agreement::disagreements)
                        .orElse(List.of()));
    }

    private void save() {
        Saving.ask(workspace, this, "disagreement.zip", file -> {
            DisagreementArchive.save(workspace.input().get(), file);
            saved.setText("Saved " + file + ". " + DisagreementArchive.KEPT_NAMES);
            Controls.show(saved, true);
        });
    }
}

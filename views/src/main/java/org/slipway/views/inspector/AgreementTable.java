package org.slipway.views.inspector;

import java.util.List;
import java.util.Optional;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.slipway.model.explain.Agreement;
import org.slipway.model.message.Phrases;
import org.slipway.model.time.Times;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Workspace;

/** The jobs whose start differs from Slurm's own estimate, with the first in the queue on top. */
public final class AgreementTable extends VBox {
    private final Workspace workspace;
    private final TableView<Agreement.Difference> table = new TableView<>();

    public AgreementTable(Workspace workspace) {
        this.workspace = workspace;
        Label advice = Controls.paragraph("", "muted");
        table.setId("differences");
        table.setAccessibleText("Starts that differ from Slurm's");
        table.setPlaceholder(Controls.label("No start differs.", "muted"));
        Controls.column(table, "#", 50, difference -> Integer.toString(difference.place()));
        Controls.column(table, "Job", 100, Agreement.Difference::id);
        Controls.column(table, "Slurm's start", 200, difference -> time(difference.theirs()));
        Controls.column(table, "Slipway's start", 200, difference -> time(difference.ours()));
        Controls.column(
                table,
                "Slipway's reason",
                150,
                difference -> difference.reason().label());
        Controls.column(
                table,
                "Not modelled",
                400,
                difference -> workspace.input().get().observations().notModelled(difference.id()));
        table.getSelectionModel().selectedItemProperty().addListener((observed, before, difference) -> {
            if (difference != null) {
                workspace.select(difference.id());
            }
        });
        VBox.setVgrow(table, Priority.ALWAYS);
        getChildren().addAll(Controls.strip(advice), table);
        Workspace.follow(
                () -> {
                    Optional<Agreement> agreement = workspace.agreement().get();
                    table.getItems()
                            .setAll(agreement.map(Agreement::differences).orElse(List.of()));
                    advice.setText(agreement.map(AgreementTable::advice).orElse(""));
                },
                workspace.agreement());
    }

    private static String advice(Agreement agreement) {
        return "The unedited snapshot's plan " + agreement.summary() + ", to the second."
                + (agreement.differences().isEmpty()
                        ? ""
                        : " One difference moves the jobs behind it, so look at the first.")
                + (agreement.caveat().isEmpty() ? "" : " " + Phrases.capitalised(agreement.caveat()) + ".");
    }

    private String time(long time) {
        return time == Times.NONE
                ? "none"
                : workspace.input().get().snapshot().timeBase().full(time);
    }
}

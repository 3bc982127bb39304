package org.slipway.views.inspector;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.slipway.model.analysis.Agreement;
import org.slipway.model.analysis.Words;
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
        table.setPlaceholder(Controls.label("No start differs.", "muted"));
        column("#", 50, difference -> Integer.toString(difference.place()));
        column("Job", 100, Agreement.Difference::id);
        column("Slurm's start", 200, difference -> time(difference.theirs()));
        column("Slipway's start", 200, difference -> time(difference.ours()));
        column("Slipway's reason", 150, difference -> difference.reason().label());
        column(
                "Not modelled",
                400,
                difference -> workspace.input().get().observations().notModelled(difference.id()));
        table.getSelectionModel().selectedItemProperty().addListener((observed, before, difference) -> {
            if (difference != null) {
                workspace.selection().set(workspace.moment().select(difference.job()));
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
                + (agreement.caveat().isEmpty() ? "" : " " + Words.capitalised(agreement.caveat()) + ".");
    }

    private String time(long time) {
        return time == Times.NONE
                ? "none"
                : workspace.input().get().snapshot().timeBase().full(time);
    }

    private void column(String title, double width, Function<Agreement.Difference, String> text) {
        TableColumn<Agreement.Difference, String> column = new TableColumn<>(title);
        column.setPrefWidth(width);
        column.setSortable(false);
        column.setCellValueFactory(cell -> new ReadOnlyStringWrapper(text.apply(cell.getValue())));
        table.getColumns().add(column);
    }
}

package org.slipway.views.edit;

import java.util.Locale;
import javafx.application.Platform;
import javafx.event.ActionEvent;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Control;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.stage.Window;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.views.theme.Controls;

/** Asks for a few values, and stays open with the reason until they make an edit that can be applied. */
public final class EditForm {
    private final Dialog<ButtonType> dialog = new Dialog<>();
    private final GridPane grid = new GridPane();

    public EditForm(String title, String advice) {
        dialog.setTitle(title);
        grid.setHgap(10);
        grid.setVgap(8);
        grid.setPrefWidth(460);
        ColumnConstraints names = new ColumnConstraints();
        names.setMinWidth(Region.USE_PREF_SIZE);
        grid.getColumnConstraints().add(names);
        grid.add(Controls.paragraph(advice, "muted"), 0, 0, GridPane.REMAINING, 1);
    }

    public TextField field(String label, String value) {
        return row(label, new TextField(value));
    }

    public <T extends Control> T row(String label, T control) {
        control.setId("field-" + label.toLowerCase(Locale.ROOT));
        GridPane.setHgrow(control, Priority.ALWAYS);
        if (grid.getRowCount() == 1) {
            dialog.setOnShown(event -> Platform.runLater(control::requestFocus));
        }
        Label name = new Label(label);
        name.setLabelFor(control);
        grid.addRow(grid.getRowCount(), name, control);
        return control;
    }

    /** With a second control beside the first. */
    public void row(String label, Control control, Control beside) {
        row(label, control);
        grid.add(beside, 2, grid.getRowCount() - 1);
    }

    public void show(Window owner, Runnable apply) {
        Label problem = Controls.paragraph("", "problem");
        problem.setId("form-problem");
        grid.add(problem, 0, grid.getRowCount(), GridPane.REMAINING, 1);
        dialog.initOwner(owner);
        dialog.getDialogPane().setContent(grid);
        dialog.getDialogPane().getButtonTypes().setAll(ButtonType.OK, ButtonType.CANCEL);
        dialog.getDialogPane().lookupButton(ButtonType.OK).addEventFilter(ActionEvent.ACTION, event -> {
            try {
                apply.run();
            } catch (BadInputException e) {
                problem.setText(Phrases.capitalised(String.valueOf(e.getMessage())));
                dialog.getDialogPane().getScene().getWindow().sizeToScene();
                event.consume();
            }
        });
        dialog.show();
    }
}

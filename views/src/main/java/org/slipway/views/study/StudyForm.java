package org.slipway.views.study;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.slipway.views.theme.Controls;

/** A column of labelled fields, and the button that starts a study. Enter in a field presses it. */
final class StudyForm extends VBox {
    private static final double WIDTH = 270;

    private final GridPane fields = new GridPane(8, 6);
    private final Button run;

    StudyForm(String id, String action, Runnable start) {
        run = Controls.button(id, action, start);
        run.getStyleClass().add(Styles.ACCENT);
        run.setMaxWidth(Double.MAX_VALUE);
        getStyleClass().add("pad");
        getChildren().addAll(fields, run);
    }

    /** Its {@code prompt} says what a blank means. */
    TextField field(String id, String words, String text, String prompt, String help) {
        TextField field = new TextField(text);
        field.setId(id);
        field.setPromptText(prompt);
        field.setAccessibleText(words);
        field.setPrefWidth(60);
        field.setOnAction(event -> run.fire());
        Controls.hint(field, help);
        GridPane.setHgrow(field, Priority.ALWAYS);
        Label label = new Label(words);
        label.setMinWidth(USE_PREF_SIZE);
        fields.addRow(fields.getRowCount(), label, field);
        return field;
    }

    /** Adds something as wide as the form, above the button. */
    void wide(Node node) {
        fields.add(node, 0, fields.getRowCount(), 2, 1);
    }

    /** A page with this form at the left of its results. */
    Region beside(Region results) {
        ScrollPane side = Controls.scrolling(this);
        side.setMinWidth(WIDTH);
        side.setPrefWidth(WIDTH);
        side.getStyleClass().add("study-form");
        HBox.setHgrow(results, Priority.ALWAYS);
        results.setMinWidth(0);
        results.setPrefWidth(WIDTH);
        return new HBox(side, results);
    }

    /** The first assumption, which is that of the future, stands above the result, and the rest under the form. */
    static void state(List<String> assumptions, Label above, Label under) {
        above.setText(assumptions.stream().findFirst().orElse(""));
        Controls.show(above, !assumptions.isEmpty());
        under.setText(assumptions.stream().skip(1).collect(Collectors.joining("\n\n")));
    }
}

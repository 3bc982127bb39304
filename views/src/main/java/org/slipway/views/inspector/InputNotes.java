package org.slipway.views.inspector;

import java.util.List;
import javafx.scene.layout.VBox;
import org.slipway.model.report.Summary;
import org.slipway.model.scenario.Input;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Workspace;

/** What was assumed or skipped in reading the input, and what in it is not modelled. */
public final class InputNotes extends VBox {

    public InputNotes(Workspace workspace) {
        setId("notes");
        getStyleClass().add("pad");
        Workspace.follow(
                () -> {
                    Input input = workspace.input().get();
                    getChildren().clear();
                    section("Read", List.of(), Summary.of(input));
                    section(
                            "Not modelled",
                            input.notModelled(),
                            "Nothing in this input is known to affect scheduling without being modelled.");
                    section("Assumed or skipped", input.warnings(), "Everything was read as it stands.");
                },
                workspace.input());
    }

    private void section(String title, List<String> lines, String otherwise) {
        getChildren().add(Controls.label(title, "heading"));
        lines.forEach(line -> getChildren().add(Controls.paragraph("• " + line)));
        if (lines.isEmpty()) {
            getChildren().add(Controls.paragraph(otherwise, "muted"));
        }
    }
}

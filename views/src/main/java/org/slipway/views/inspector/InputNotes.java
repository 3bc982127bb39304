package org.slipway.views.inspector;

import java.util.List;
import javafx.scene.layout.VBox;
import org.slipway.model.report.Summary;
import org.slipway.model.scenario.Input;
import org.slipway.views.theme.Controls;
import org.slipway.views.theme.Prose;
import org.slipway.views.workspace.Workspace;

/** What was assumed or skipped in reading the input, and what in it is not modelled. */
public final class InputNotes extends VBox {

    public InputNotes(Workspace workspace) {
        setId("notes");
        Prose.style(this);
        Workspace.follow(
                () -> {
                    Input input = workspace.input().get();
                    getChildren()
                            .setAll(Controls.label("What was read", "section"), Controls.paragraph(Summary.of(input)));
                    section(
                            "Not modelled",
                            input.notModelled(),
                            "The real scheduler acts on these and Slipway does not. A start that one of them may move is marked as in doubt.",
                            "Nothing in this input is known to affect scheduling without being modelled.");
                    section(
                            "Assumed or skipped",
                            input.warnings(),
                            "What Slipway did where the input was silent or could not be used.",
                            "Everything was read as it stands.");
                },
                workspace.input());
    }

    private void section(String title, List<String> lines, String meaning, String otherwise) {
        getChildren()
                .addAll(
                        Controls.label(title + (lines.isEmpty() ? "" : " (" + lines.size() + ")"), "section"),
                        Controls.paragraph(lines.isEmpty() ? otherwise : meaning, "muted"));
        lines.forEach(line -> getChildren().add(Prose.bullet(line)));
    }
}

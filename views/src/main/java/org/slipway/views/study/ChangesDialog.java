package org.slipway.views.study;

import java.nio.charset.StandardCharsets;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.TextArea;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.slipway.model.io.Changes;
import org.slipway.model.io.text.AtomicFile;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Workspace;

/** Shows the lines and commands that apply the present scenario, to copy or to save. */
public final class ChangesDialog {
    private ChangesDialog() {}

    public static void show(Workspace workspace, Node owner) {
        String script = Changes.of(
                        workspace.scenario().get(), workspace.input().get().observations())
                .script();
        TextArea text = new TextArea(script);
        text.setId("script");
        text.setEditable(false);
        text.setWrapText(true);
        text.setPrefSize(720, 260);
        text.getStyleClass().add("command");
        Dialog<ButtonType> dialog = new Dialog<>();
        dialog.initOwner(owner.getScene().getWindow());
        dialog.setTitle("To apply this scenario");
        dialog.setResizable(true);
        dialog.getDialogPane()
                .setContent(new VBox(
                        8,
                        Controls.label("Slipway runs none of this. Read it before you do.", "muted"),
                        text,
                        new HBox(
                                8,
                                Controls.button(
                                        "copy-script",
                                        "Copy",
                                        () -> Clipboard.getSystemClipboard()
                                                .setContent(Map.of(DataFormat.PLAIN_TEXT, script))),
                                Controls.button(
                                        "save-script",
                                        "Save…",
                                        () -> Saving.ask(
                                                workspace,
                                                owner,
                                                "apply.sh",
                                                file -> AtomicFile.write(
                                                        file,
                                                        out -> out.write(script.getBytes(StandardCharsets.UTF_8))))))));
        dialog.getDialogPane().getButtonTypes().add(ButtonType.CLOSE);
        dialog.show();
    }
}

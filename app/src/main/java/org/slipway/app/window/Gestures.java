package org.slipway.app.window;

import java.io.File;
import java.util.List;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.TransferMode;
import org.slipway.views.drawing.Selection;
import org.slipway.views.transport.Playback;
import org.slipway.views.workspace.Workspace;

/** The keys and the drops that the whole window takes. */
final class Gestures {
    private Gestures() {}

    static void takeDrops(Scene scene, Documents documents) {
        scene.setOnDragOver(event -> {
            if (event.getDragboard().hasFiles()) {
                event.acceptTransferModes(TransferMode.COPY);
            }
        });
        scene.setOnDragDropped(event -> {
            List<String> files =
                    event.getDragboard().getFiles().stream().map(File::toString).toList();
            event.setDropCompleted(!files.isEmpty());
            if (!files.isEmpty()) {
                Platform.runLater(() -> documents.drop(files));
            }
        });
    }

    static void takeKeys(Scene scene, Workspace workspace, Documents documents, Playback playback, Body body) {
        // Not a filter: an open menu has the first use of Escape.
        scene.addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                workspace.selection().set(Selection.NONE);
            }
        });
        scene.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.F6) {
                body.focusNext();
            } else if (event.getCode() == KeyCode.V
                    && event.isShortcutDown()
                    && !event.isShiftDown()
                    && !(scene.getFocusOwner() instanceof TextInputControl)) {
                documents.paste();
            } else if (event.getCode() == KeyCode.SPACE
                    && !(scene.getFocusOwner() instanceof TextInputControl
                            || scene.getFocusOwner() instanceof ButtonBase)) {
                playback.toggle();
                event.consume();
            }
        });
        scene.setOnKeyTyped(event -> {
            if (event.getCharacter().equals("?") && !(scene.getFocusOwner() instanceof TextInputControl)) {
                Shortcuts.show(scene.getWindow());
            }
        });
    }
}

package org.slipway.app.window;

import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.VBox;
import org.slipway.app.work.Background;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Workspace;

/** Stands in the window's place while its first input is read, so that no other input shows meanwhile. */
final class Cover extends VBox {
    Cover(ObservableValue<String> opening, Background background) {
        super(12);
        setId("cover");
        getStyleClass().add("cover");
        setAlignment(Pos.CENTER);
        Label text = Controls.label("", "heading");
        ProgressBar bar = new ProgressBar();
        bar.setPrefWidth(280);
        List<Node> parts = List.of(text, bar, Controls.button("cancel-opening", "Cancel", background::cancel));
        Workspace.follow(
                () -> {
                    Controls.show(this, !opening.getValue().isEmpty());
                    if (isVisible() && getChildren().isEmpty()) {
                        getChildren().addAll(parts);
                    }
                    text.setText("Opening " + opening.getValue());
                    bar.setProgress(background.activity().get().progress());
                },
                opening,
                background.activity());
    }
}

package org.slipway.views.explain;

import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Insights;
import org.slipway.views.workspace.Workspace;

/** A pane's content or, until an analysis of the whole run is there, how far that has got. */
final class Pending extends StackPane {
    Pending(Insights insights, ObservableValue<? extends Optional<?>> answer, Node content) {
        ProgressBar bar = new ProgressBar();
        bar.progressProperty().bind(insights.progress());
        VBox waiting = new VBox(8, Controls.label("Following the run…", "muted"), bar);
        waiting.setAlignment(Pos.CENTER);
        getChildren().addAll(content, waiting);
        Workspace.follow(
                () -> {
                    content.setVisible(answer.getValue().isPresent());
                    waiting.setVisible(answer.getValue().isEmpty());
                },
                answer);
    }
}

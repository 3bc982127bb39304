package org.slipway.views.study;

import java.util.List;
import javafx.scene.control.ComboBox;
import org.slipway.model.study.AssumedFuture;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Workspace;

/** The choice of the jobs yet to come, which the What-if pages share. */
final class FutureChoice {
    private FutureChoice() {}

    static ComboBox<AssumedFuture.Kind> of(Workspace workspace, String id) {
        ComboBox<AssumedFuture.Kind> choice = Controls.choice(
                id,
                "Which jobs are assumed to come",
                List.of(AssumedFuture.Kind.values()),
                kind -> kind == AssumedFuture.Kind.BUSY ? "As busy as it has been" : "Known jobs only");
        choice.valueProperty().bindBidirectional(workspace.future());
        return choice;
    }
}

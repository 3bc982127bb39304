package org.slipway.app.window;

import java.nio.file.Path;
import javafx.application.Platform;
import javafx.geometry.Insets;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import org.slipway.model.io.EditedConfig;
import org.slipway.model.time.TimeBase;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Scenarios;
import org.slipway.views.workspace.Workspace;

/** Offers an edited configuration file, dropped on a capture, as a scenario of it. */
final class ConfigOffer {
    private ConfigOffer() {}

    static void show(Stage stage, Workspace workspace, Path file, EditedConfig config, Runnable openAlone) {
        TimeBase timeBase = workspace.input().get().snapshot().timeBase();
        VBox content = new VBox(
                6,
                Controls.paragraph(
                        config.edits().isEmpty()
                                ? "Nothing that Slipway models differs from the snapshot."
                                : "These differences become edits:",
                        "heading"));
        config.edits().forEach(edit -> content.getChildren().add(Controls.paragraph("• " + edit.describe(timeBase))));
        if (!config.leftOut().isEmpty()) {
            content.getChildren().add(Controls.paragraph("These have no effect in the model:", "heading"));
        }
        config.leftOut().forEach(change -> content.getChildren().add(Controls.paragraph("• " + change, "muted")));
        content.setId("config-offer");
        ScrollPane scrolled = new ScrollPane(content);
        scrolled.setFitToWidth(true);
        scrolled.setPrefViewportWidth(520);
        scrolled.setPrefViewportHeight(Math.min(
                420, 70 + 30 * (config.edits().size() + config.leftOut().size())));
        content.setPadding(new Insets(12));
        ButtonType scenario = new ButtonType("Try it as a scenario", ButtonBar.ButtonData.OK_DONE);
        ButtonType alone = new ButtonType("Open it alone", ButtonBar.ButtonData.OTHER);
        Dialog<ButtonType> dialog = new Dialog<>();
        dialog.initOwner(stage);
        dialog.setTitle(String.valueOf(file.getFileName()));
        dialog.getDialogPane().setContent(scrolled);
        dialog.getDialogPane().getButtonTypes().setAll(scenario, alone, ButtonType.CANCEL);
        dialog.getDialogPane().lookupButton(scenario).setDisable(config.edits().isEmpty());
        dialog.setOnHidden(event -> Platform.runLater(() -> {
            if (alone.equals(dialog.getResult())) {
                openAlone.run();
            } else if (scenario.equals(dialog.getResult())) {
                workspace.attempt(() -> branch(workspace, file, config));
            }
        }));
        dialog.show();
    }

    private static void branch(Workspace workspace, Path file, EditedConfig config) {
        Scenarios scenarios = workspace.scenarios();
        scenarios.branch(workspace.scenario().get().withEdits(config.edits()));
        scenarios.renameTab(scenarios.tab().get(), String.valueOf(file.getFileName()));
        workspace.navigation().go(Page.COMPARE);
    }
}

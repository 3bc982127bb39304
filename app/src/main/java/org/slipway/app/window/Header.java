package org.slipway.app.window;

import java.nio.file.Path;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.slipway.views.edit.CommandBar;
import org.slipway.views.edit.ScenarioTabs;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Workspace;

/** The rows above the panes: menus, scenarios and the command bar; what is open; and the banners. */
final class Header extends VBox {
    private final Workspace workspace;

    Header(Workspace workspace, Menus menus, CommandBar command, SourceBar source, Documents documents) {
        this.workspace = workspace;
        menus.setMinWidth(USE_PREF_SIZE);
        HBox first = new HBox(8, menus, new ScenarioTabs(workspace), Controls.spacer(), command);
        first.getStyleClass().add("top-row");
        getChildren().addAll(first, source, banner(), alert());
        documents.saving().recovery().orphan().ifPresent(file -> getChildren().add(recovery(documents, file)));
    }

    private HBox recovery(Documents documents, Path file) {
        HBox strip = Controls.strip(Controls.label("Slipway ended with edits that were not saved, and has kept them."));
        strip.getChildren()
                .addAll(
                        Controls.button(
                                "recover",
                                "Recover",
                                () -> documents.recover(
                                        file, () -> getChildren().remove(strip))),
                        Controls.button("discard-recovered", "Discard", () -> {
                            documents.saving().recovery().settle(file, false);
                            getChildren().remove(strip);
                        }));
        strip.getStyleClass().add("banner");
        return strip;
    }

    private HBox banner() {
        Label text = Controls.paragraph("");
        text.setId("problem");
        text.textProperty().bind(workspace.problem());
        HBox banner = Controls.strip(
                new FontIcon(Feather.ALERT_TRIANGLE),
                text,
                Controls.spacer(),
                Controls.iconButton(
                        "dismiss",
                        Feather.X,
                        "Dismiss",
                        () -> workspace.problem().set("")));
        banner.getStyleClass().add("banner");
        Workspace.follow(() -> Controls.show(banner, !workspace.problem().get().isEmpty()), workspace.problem());
        return banner;
    }

    private HBox alert() {
        Label text = Controls.paragraph("");
        text.setId("alert");
        text.textProperty().bind(workspace.alert());
        HBox strip = Controls.strip(
                new FontIcon(Feather.TRENDING_UP),
                text,
                Controls.button(
                        "show-slips", "Show", () -> workspace.navigation().go(Page.SLIPPAGE)),
                Controls.spacer(),
                Controls.iconButton(
                        "dismiss-alert",
                        Feather.X,
                        "Dismiss",
                        () -> workspace.alert().set("")));
        strip.getStyleClass().add("slipped");
        Workspace.follow(() -> Controls.show(strip, !workspace.alert().get().isEmpty()), workspace.alert());
        return strip;
    }
}

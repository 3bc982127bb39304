package org.slipway.app.window;

import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javafx.beans.property.StringProperty;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.slipway.model.message.Phrases;
import org.slipway.views.edit.CommandBar;
import org.slipway.views.edit.ScenarioTabs;
import org.slipway.views.theme.Controls;
import org.slipway.views.transport.TransportBar;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Workspace;

/** The rows above the panes: menus, scenarios and the command bar; pages and the playhead; and the banners. */
final class Header extends VBox {
    private final Workspace workspace;

    Header(
            Workspace workspace,
            Menus menus,
            CommandBar command,
            TransportBar transport,
            Documents documents,
            Runnable showNotes) {
        this.workspace = workspace;
        menus.setMinWidth(USE_PREF_SIZE);
        HBox first = new HBox(8, menus, new ScenarioTabs(workspace), Controls.spacer(), command);
        first.getStyleClass().add("top-row");
        // The playhead means nothing to a schedule that is made by hand.
        List<Node> playhead = List.copyOf(transport.getChildren());
        Workspace.onChange(
                () -> playhead.forEach(
                        node -> node.setVisible(workspace.insights().page().get() != Page.PUZZLE)),
                workspace.insights().page());
        transport.getChildren().add(0, pages());
        getChildren().addAll(first, transport, banner(), summary(documents.summary(), showNotes));
        documents.orphan().ifPresent(file -> getChildren().add(recovery(documents, file)));
    }

    private HBox pages() {
        HBox pages = new HBox();
        for (Page page : Page.STUDIES) {
            String name = page.name().toLowerCase(Locale.ROOT);
            ToggleButton button = new ToggleButton(Phrases.capitalised(name));
            button.setId("page-" + name);
            button.setMinWidth(USE_PREF_SIZE);
            button.getStyleClass()
                    .add(
                            page == Page.PLAN
                                    ? Styles.LEFT_PILL
                                    : page == Page.SWEEP ? Styles.RIGHT_PILL : Styles.CENTER_PILL);
            button.setOnAction(event -> {
                button.setSelected(true);
                workspace.insights().page().set(page);
            });
            Workspace.follow(
                    () -> button.setSelected(workspace.insights().page().get() == page),
                    workspace.insights().page());
            pages.getChildren().add(button);
        }
        pages.setAlignment(Pos.CENTER_LEFT);
        return pages;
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
                            documents.discard(file);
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

    private static HBox summary(StringProperty summary, Runnable showNotes) {
        Label text = Controls.paragraph("");
        text.setId("summary");
        text.textProperty().bind(summary);
        HBox strip = Controls.strip(
                new FontIcon(Feather.INFO),
                text,
                Controls.button("show-notes", "Details", showNotes),
                Controls.spacer(),
                Controls.iconButton("dismiss-summary", Feather.X, "Dismiss", () -> summary.set("")));
        Workspace.follow(() -> Controls.show(strip, !summary.get().isEmpty()), summary);
        return strip;
    }
}

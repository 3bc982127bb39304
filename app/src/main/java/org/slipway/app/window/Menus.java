package org.slipway.app.window;

import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.DoubleProperty;
import javafx.collections.ListChangeListener;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.stage.Stage;
import org.slipway.model.cluster.NodeSet;
import org.slipway.views.drawing.Selection;
import org.slipway.views.edit.EditActions;
import org.slipway.views.edit.FaultActions;
import org.slipway.views.study.ChangesDialog;
import org.slipway.views.theme.Controls;
import org.slipway.views.theme.Theme;
import org.slipway.views.transport.Playback;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Panes;
import org.slipway.views.workspace.Section;
import org.slipway.views.workspace.Workspace;

/** The menu bar. */
final class Menus extends MenuBar {
    /** What the menus need of the rest of the window. */
    record Actions(
            RecentFiles recent, Runnable capture, Runnable frameSelection, Runnable showWholeRun, Runnable command) {}

    Menus(Stage stage, Workspace workspace, Documents documents, EditActions edits, Playback playback, Actions panes) {

        Menu file = new Menu(
                "_File",
                null,
                Controls.item("Open files…", "Shortcut+O", documents::chooseFiles),
                Controls.item("Open a folder…", "Shortcut+Shift+O", documents::chooseFolder),
                Controls.item("Open a table, choosing its columns…", documents::chooseTable),
                Controls.item("Open the pasted text", "Shortcut+Shift+V", documents::paste),
                Controls.item("Capture…", panes.capture()),
                recentMenu(documents, panes.recent()),
                Controls.item("Samples", () -> workspace.navigation().go(Page.GALLERY)),
                new SeparatorMenuItem(),
                Controls.item("Save", "Shortcut+S", () -> documents.saving().save(() -> {})),
                Controls.item(
                        "Save as…", "Shortcut+Shift+S", () -> documents.saving().saveAs(() -> {})),
                new SeparatorMenuItem(),
                Controls.item("Export the commands…", () -> ChangesDialog.show(workspace, this)),
                new SeparatorMenuItem(),
                Controls.item("Quit", "Shortcut+Q", () -> documents.saving().afterSaving(stage::close)));
        getMenus()
                .addAll(
                        file,
                        editMenu(workspace, panes),
                        viewMenu(workspace, playback, panes),
                        whatIfMenu(workspace, edits),
                        new Menu("_Help", null, Controls.item("Keys and mouse", "F1", () -> Shortcuts.show(stage))));
    }

    private static Menu recentMenu(Documents documents, RecentFiles recent) {
        Menu menu = new Menu("Open recent");
        Runnable fill = () -> {
            menu.getItems()
                    .setAll(recent.locations().stream()
                            .map(location -> Controls.item(location, () -> documents.open(List.of(location))))
                            .toList());
            menu.setDisable(menu.getItems().isEmpty());
        };
        recent.locations().addListener((ListChangeListener<String>) change -> fill.run());
        fill.run();
        return menu;
    }

    private static Menu editMenu(Workspace workspace, Actions panes) {
        MenuItem undo = Controls.item("Undo", "Shortcut+Z", workspace.scenarios()::undo);
        MenuItem redo = Controls.item("Redo", "Shortcut+Shift+Z", workspace.scenarios()::redo);
        MenuItem reset = Controls.item(
                "Back to the baseline", () -> workspace.scenarios().keepEdits(index -> false));
        Workspace.follow(
                () -> {
                    undo.setDisable(!workspace.scenarios().canUndo());
                    redo.setDisable(!workspace.scenarios().canRedo());
                    reset.setDisable(workspace.scenario().get().edits().isEmpty());
                },
                workspace.scenario());
        return new Menu(
                "_Edit",
                null,
                undo,
                redo,
                reset,
                new SeparatorMenuItem(),
                Controls.item("Find a job", "Shortcut+F", panes.command()),
                Controls.item("Type a command", "Shortcut+K", panes.command()));
    }

    private static Menu viewMenu(Workspace workspace, Playback playback, Actions panes) {
        DoubleProperty zoom = workspace.panes().zoom();
        CheckMenuItem dark = new CheckMenuItem("Dark theme");
        dark.setSelected(workspace.theme().get() == Theme.DARK);
        dark.setOnAction(event -> workspace.theme().set(dark.isSelected() ? Theme.DARK : Theme.LIGHT));
        MenuItem frame = Controls.item("Show the selection", panes.frameSelection());
        frame.disableProperty().bind(workspace.selection().isEqualTo(Selection.NONE));
        Menu pages = new Menu(
                "Page",
                null,
                Stream.of(Section.values())
                        .map(section -> Controls.item(
                                section.label(),
                                "Shortcut+" + (List.of(Section.values()).indexOf(section) + 1),
                                () -> workspace.navigation().go(section)))
                        .toArray(MenuItem[]::new));
        return new Menu(
                "_View",
                null,
                pages,
                panesMenu(workspace.panes()),
                frame,
                Controls.item("Show the whole run", panes.showWholeRun()),
                new SeparatorMenuItem(),
                Controls.item("Play or pause", playback::toggle),
                Controls.item("Next start or end", "Shortcut+Period", playback::stepForward),
                Controls.item("Previous start or end", "Shortcut+Comma", playback::stepBack),
                new SeparatorMenuItem(),
                Controls.item("Larger", "Shortcut+Equals", () -> zoom.set(Math.min(3, zoom.get() + 0.25))),
                Controls.item("Smaller", "Shortcut+Minus", () -> zoom.set(Math.max(0.75, zoom.get() - 0.25))),
                Controls.item("Normal size", "Shortcut+0", () -> zoom.set(1)),
                dark);
    }

    private static Menu whatIfMenu(Workspace workspace, EditActions edits) {
        Menu menu = new Menu("_What-if");
        Runnable fill = () -> {
            Selection selection = workspace.selection().get();
            menu.getItems()
                    .setAll(edits.menu(
                            selection.job(),
                            selection.hasNode() ? NodeSet.of(selection.node()) : NodeSet.EMPTY,
                            workspace.playhead().get()));
            menu.getItems().add(new SeparatorMenuItem());
            menu.getItems().addAll(edits.general());
            menu.getItems()
                    .addAll(
                            new SeparatorMenuItem(),
                            new Menu(
                                    "Switch a fault on",
                                    null,
                                    new FaultActions(workspace).menu().toArray(MenuItem[]::new)));
        };
        menu.setOnShowing(event -> fill.run());
        fill.run();
        return menu;
    }

    private static Menu panesMenu(Panes panes) {
        Menu menu = new Menu("Panes");
        for (Panes.Side side : Panes.Side.values()) {
            CheckMenuItem item = new CheckMenuItem(side.label());
            item.setOnAction(event -> panes.show(side, item.isSelected()));
            Workspace.follow(() -> item.setSelected(panes.shown().get().contains(side)), panes.shown());
            menu.getItems().add(item);
        }
        return menu;
    }
}

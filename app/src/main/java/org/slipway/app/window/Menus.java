package org.slipway.app.window;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javafx.scene.control.ButtonType;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.GridPane;
import javafx.stage.Stage;
import org.slipway.model.analysis.Words;
import org.slipway.model.cluster.NodeSet;
import org.slipway.views.drawing.Selection;
import org.slipway.views.edit.EditActions;
import org.slipway.views.edit.FaultActions;
import org.slipway.views.study.ChangesDialog;
import org.slipway.views.theme.Controls;
import org.slipway.views.theme.Theme;
import org.slipway.views.transport.Playback;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Workspace;

/** The menu bar. */
final class Menus extends MenuBar {
    /** What the menus do to the window's panes. */
    record Panes(
            Runnable showGallery, Runnable find, Runnable frameSelection, Runnable showWholeRun, Runnable command) {}

    private static final String KEYS = """
            Anywhere
            Space\tPlay or pause
            Escape\tSelect nothing
            In the chart
            Wheel, W, S\tZoom time
            Drag, A, D, arrows\tPan and scroll
            Ctrl+wheel, E, Q\tStretch the rows
            Click the time axis\tMove the playhead
            F\tShow the selection
            Home\tShow the whole run
            Comma, full stop\tPrevious or next job in the queue
            Right-click\tEdit a job, nodes or a reservation
            Shift+drag\tDraw a maintenance window
            Drag a bar's end\tChange its time limit
            In the slippage chart
            Click a step, arrows\tGo to a slip
            In the machine
            Drag, arrows\tOrbit
            Wheel, W, S\tZoom
            X, Y, Z\tLook along an axis
            E, Q\tPull the planes apart, or together
            Comma, full stop\tShow one plane
            F\tFade what is not selected
            M\tShow it in the chart's place
            Home\tLook from the front again""";

    private final Stage stage;

    Menus(Stage stage, Workspace workspace, Documents documents, EditActions edits, Playback playback, Panes panes) {
        this.stage = stage;
        Menu file = new Menu(
                "_File",
                null,
                item("Open files…", "Shortcut+O", documents::chooseFiles),
                item("Open a folder…", "Shortcut+Shift+O", documents::chooseFolder),
                item("Open the pasted text", "Shortcut+Shift+V", documents::paste),
                Controls.item("Capture…", documents::capture),
                Controls.item("Samples and files", panes.showGallery()),
                new SeparatorMenuItem(),
                item("Save", "Shortcut+S", () -> documents.save(() -> {})),
                item("Save as…", "Shortcut+Shift+S", () -> documents.saveAs(() -> {})),
                new SeparatorMenuItem(),
                Controls.item("Export the commands…", () -> ChangesDialog.show(workspace, this)),
                new SeparatorMenuItem(),
                item("Quit", "Shortcut+Q", () -> documents.afterSaving(stage::close)));
        getMenus()
                .addAll(
                        file,
                        editMenu(workspace, panes),
                        viewMenu(workspace, playback, panes),
                        whatIfMenu(workspace, edits),
                        new Menu("_Help", null, item("Keys and mouse", "F1", this::showKeys)));
    }

    private static MenuItem item(String text, String keys, Runnable action) {
        MenuItem item = Controls.item(text, action);
        item.setAccelerator(KeyCombination.keyCombination(keys));
        return item;
    }

    private static Menu editMenu(Workspace workspace, Panes panes) {
        MenuItem undo = item("Undo", "Shortcut+Z", workspace::undo);
        MenuItem redo = item("Redo", "Shortcut+Shift+Z", workspace::redo);
        MenuItem reset = Controls.item("Back to the baseline", () -> workspace.keepEdits(index -> false));
        Workspace.follow(
                () -> {
                    undo.setDisable(!workspace.canUndo());
                    redo.setDisable(!workspace.canRedo());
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
                item("Find a job", "Shortcut+F", panes.find()),
                item("Type a command", "Shortcut+K", panes.command()));
    }

    private static Menu viewMenu(Workspace workspace, Playback playback, Panes panes) {
        CheckMenuItem dark = new CheckMenuItem("Dark theme");
        dark.setOnAction(event -> workspace.theme().set(dark.isSelected() ? Theme.DARK : Theme.LIGHT));
        MenuItem frame = Controls.item("Show the selection", panes.frameSelection());
        frame.disableProperty().bind(workspace.selection().isEqualTo(Selection.NONE));
        Menu pages = new Menu(
                "Page",
                null,
                Stream.of(Page.values())
                        .map(page -> item(
                                Words.capitalised(page.name().toLowerCase(Locale.ROOT)),
                                "Shortcut+" + (List.of(Page.values()).indexOf(page) + 1),
                                () -> workspace.insights().page().set(page)))
                        .toArray(MenuItem[]::new));
        return new Menu(
                "_View",
                null,
                pages,
                frame,
                Controls.item("Show the whole run", panes.showWholeRun()),
                new SeparatorMenuItem(),
                Controls.item("Play or pause", playback::toggle),
                item("Next start or end", "Shortcut+Period", playback::stepForward),
                item("Previous start or end", "Shortcut+Comma", playback::stepBack),
                new SeparatorMenuItem(),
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

    void showKeys() {
        GridPane grid = new GridPane(24, 4);
        KEYS.lines()
                .map(line -> line.split("\t", -1))
                .forEach(parts -> grid.addRow(
                        grid.getRowCount(),
                        parts.length == 1
                                ? new Label[] {Controls.label(parts[0], "heading")}
                                : new Label[] {Controls.label(parts[0], "muted"), Controls.label(parts[1])}));
        Dialog<ButtonType> dialog = new Dialog<>();
        dialog.initOwner(stage);
        dialog.setTitle("Keys and mouse");
        dialog.getDialogPane().setContent(grid);
        dialog.getDialogPane().getButtonTypes().add(ButtonType.CLOSE);
        dialog.show();
    }
}

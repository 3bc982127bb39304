package org.slipway.views.edit;

import java.util.stream.IntStream;
import javafx.geometry.Insets;
import javafx.geometry.Orientation;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Separator;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.time.Times;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Workspace;

/** The scenario's edits, each of which can be switched off or taken out, with undo and redo. */
public final class EditList extends VBox {
    private static final double MOST_HEIGHT = 150;

    public EditList(Workspace workspace) {
        setId("edits");
        Button undo = Controls.iconButton("undo", Feather.CORNER_UP_LEFT, "Undo", workspace.scenarios()::undo);
        Button redo = Controls.iconButton("redo", Feather.CORNER_UP_RIGHT, "Redo", workspace.scenarios()::redo);
        VBox rows = new VBox();
        rows.setPadding(new Insets(0, 4, 6, 10));

        Label title = Controls.label("", "heading");
        Controls.hint(title, "To make one, move a slider, type a command, or right-click a job or a node.");
        HBox strip = Controls.strip(title, Controls.spacer(), atPlayhead(workspace), undo, redo);
        strip.setStyle("-fx-padding: 1 4 1 10; -fx-border-width: 0");
        ScrollPane list = fitted(rows);
        getChildren().addAll(new Separator(), strip, list);
        getChildren().get(0).setStyle("-fx-padding: 0");
        setMinHeight(USE_PREF_SIZE);
        Workspace.follow(
                () -> {
                    Scenario scenario = workspace.scenario().get();
                    undo.setDisable(!workspace.scenarios().canUndo());
                    redo.setDisable(!workspace.scenarios().canRedo());
                    rows.getChildren()
                            .setAll(IntStream.range(0, scenario.edits().size())
                                    .mapToObj(index -> row(workspace, index))
                                    .toList());
                    title.setText(
                            scenario.edits().isEmpty()
                                    ? "No edits"
                                    : Phrases.count(scenario.edits().size(), "edit"));
                    Controls.show(list, !scenario.edits().isEmpty());
                },
                workspace.scenario());
    }

    /** While it is on, every new edit gets the playhead's time. */
    private static ToggleButton atPlayhead(Workspace workspace) {
        ToggleButton toggle = Controls.iconToggle(
                "edit-at-playhead", Feather.CLOCK, "Make new edits at the playhead, and not from the start");
        Workspace.onChange(() -> toggle.setSelected(false), workspace.input());
        Workspace.follow(
                () -> workspace
                        .scenarios()
                        .later()
                        .set(toggle.isSelected() ? workspace.playhead().get() : Times.NONE),
                toggle.selectedProperty(),
                workspace.playhead());
        return toggle;
    }

    /** As tall as its wrapped rows, up to a limit. A plain scroll pane measures them unwrapped. */
    private static ScrollPane fitted(VBox rows) {
        ScrollPane pane = new ScrollPane(rows) {
            @Override
            public Orientation getContentBias() {
                return Orientation.HORIZONTAL;
            }

            @Override
            protected double computePrefHeight(double width) {
                return Math.min(MOST_HEIGHT, rows.prefHeight(width));
            }
        };
        pane.setFitToWidth(true);
        pane.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        pane.setMinHeight(0);
        return pane;
    }

    private static HBox row(Workspace workspace, int index) {
        Scenario scenario = workspace.scenario().get();
        CheckBox on = new CheckBox(
                scenario.edits().get(index).describe(scenario.base().timeBase()));
        boolean active = !(scenario.edits().get(index) instanceof Edit.Off);
        on.setId("edit-" + index);
        on.setMnemonicParsing(false);
        on.setWrapText(true);
        on.setMinHeight(USE_PREF_SIZE);
        on.setSelected(active);
        on.setOnAction(event -> {
            on.setSelected(active);
            workspace.attempt(() -> workspace.scenarios().toggleEdit(index));
        });
        Button retime = Controls.iconButton(
                "retime-edit-" + index,
                Feather.CLOCK,
                "Make this edit at the playhead",
                () -> workspace.attempt(() -> workspace
                        .scenarios()
                        .retimeEdits(
                                other -> other == index, workspace.playhead().get())));
        retime.setDisable(!active);
        HBox row = new HBox(
                on,
                Controls.spacer(),
                retime,
                Controls.iconButton(
                        "remove-edit-" + index,
                        Feather.X,
                        "Take this edit out",
                        () -> workspace.attempt(() -> workspace.scenarios().keepEdits(other -> other != index))));
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }
}

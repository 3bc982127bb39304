package org.slipway.views.edit;

import java.util.stream.IntStream;
import javafx.geometry.Pos;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Workspace;

/** A tab for each scenario, and a button for a new one. */
public final class ScenarioTabs extends HBox {
    private final Workspace workspace;

    public ScenarioTabs(Workspace workspace) {
        super(2);
        this.workspace = workspace;
        setId("scenarios");
        setAlignment(Pos.CENTER_LEFT);
        setMinWidth(0);
        Workspace.follow(
                this::refresh,
                workspace.scenarios().drafts(),
                workspace.scenarios().tab());
    }

    private void refresh() {
        getChildren()
                .setAll(IntStream.range(0, workspace.scenarios().drafts().get().size())
                        .mapToObj(this::tab)
                        .toList());
        getChildren()
                .add(Controls.iconButton(
                        "new-scenario",
                        Feather.PLUS,
                        "A new scenario, with a copy of these edits",
                        () -> workspace.scenarios().branch(workspace.scenario().get())));
    }

    private ToggleButton tab(int index) {
        String title = workspace
                .scenarios()
                .drafts()
                .get()
                .get(index)
                .title(workspace.input().get().snapshot().timeBase());
        ToggleButton tab = new ToggleButton(title);
        tab.setId("scenario-" + index);
        tab.setMnemonicParsing(false);
        tab.getStyleClass().add("scenario");
        tab.setMinWidth(index == 0 ? USE_PREF_SIZE : 56);
        tab.setMaxWidth(220);
        tab.setSelected(index == workspace.scenarios().tab().get());
        tab.setOnAction(event -> {
            tab.setSelected(true);
            workspace.scenarios().selectTab(index);
        });
        if (index > 0) {
            Controls.hint(tab, title + "\nRight-click to rename or close it.");
            tab.setContextMenu(new ContextMenu(
                    Controls.item("Rename…", () -> rename(index, title)),
                    Controls.item("Close", () -> workspace.scenarios().closeTab(index))));
        }
        return tab;
    }

    private void rename(int index, String title) {
        EditForm form = new EditForm("Rename the scenario", "With no name, it goes by its edits.");
        TextField name = form.field("Name", title);
        form.show(
                getScene().getWindow(),
                () -> workspace.scenarios().renameTab(index, name.getText().strip()));
    }
}

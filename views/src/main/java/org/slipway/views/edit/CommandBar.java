package org.slipway.views.edit;

import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.slipway.model.io.Commands;
import org.slipway.model.scenario.Edit;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Section;
import org.slipway.views.workspace.Workspace;

/** Finds what one word names, and takes the scheduler's own commands as edits. Up and Down bring back earlier ones. */
public final class CommandBar extends TextField {
    private final List<String> earlier = new ArrayList<>();
    private int recalled;

    public CommandBar(Workspace workspace) {
        setId("command");
        setPromptText("Find a job, node or user, or type a command");
        setAccessibleText("Find, or rehearse a command");
        Controls.hint(
                this,
                "One word finds a job, a node, or the jobs of a user, account or partition. Otherwise: scontrol, sbatch, scancel, sacctmgr modify, qhold, qdel, setspri, setres, 'set KEY=VALUE' or 'add 16 like NODE'. It becomes an edit, and is never run.");
        setPrefWidth(340);
        setMinWidth(250);
        setOnAction(event -> workspace.attempt(() -> {
            if (getText().strip().matches("\\S+")) {
                find(workspace, getText().strip());
            } else if (!getText().isBlank()) {
                List<Edit> edits = Commands.parse(
                        getText(),
                        workspace.scenario().get(),
                        workspace.scenarios().editTime());
                workspace.scenarios().applyAll(edits);
                workspace.problem().set(String.join("\n", Commands.scriptWarnings(edits)));
            }
            earlier.add(getText());
            recalled = earlier.size();
            clear();
        }));
        addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.UP || event.getCode() == KeyCode.DOWN) {
                recalled = Math.max(0, Math.min(earlier.size(), recalled + (event.getCode() == KeyCode.UP ? -1 : 1)));
                setText(recalled < earlier.size() ? earlier.get(recalled) : "");
                end();
                event.consume();
            }
        });
    }

    private static void find(Workspace workspace, String word) {
        if (!workspace.find(word)) {
            workspace.navigation().listJobs(word);
        } else if (workspace.navigation().page().get().section() == Section.LEARN) {
            workspace.navigation().go(Page.TIMELINE);
        }
    }
}

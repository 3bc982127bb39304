package org.slipway.app.window;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.application.Platform;
import javafx.beans.property.StringProperty;
import javafx.scene.control.Alert;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.stage.FileChooser;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;
import org.slipway.app.work.Background;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.scenario.Draft;
import org.slipway.model.scenario.Input;
import org.slipway.views.workspace.Workspace;

/** Keeps the user's work: knows its file and what of it is unsaved, asks before that is lost, and holds it against a crash. */
public final class Saving {
    private final Workspace workspace;
    private final Stage stage;
    private final Background background;
    private final RecentFiles recent;
    private final Recovery recovery;
    private final StringProperty covering;
    private @Nullable Path file;
    private List<Draft> saved = List.of();

    /** The title names nothing while an input that is being opened is {@code covering} the window. */
    Saving(Workspace workspace, Stage stage, Background background, RecentFiles recent, StringProperty covering) {
        this.workspace = workspace;
        this.stage = stage;
        this.background = background;
        this.recent = recent;
        this.covering = covering;
        recovery = new Recovery(
                recent.folder().resolve("recovery"),
                text -> Platform.runLater(() -> workspace.problem().set(text)));
        Workspace.follow(
                this::showTitle,
                covering,
                workspace.scenarios().drafts(),
                workspace.scenarios().tab());
    }

    Recovery recovery() {
        return recovery;
    }

    /** The Slipway file that the work came from, or null if it is of any other kind. */
    void cameFrom(@Nullable Path source) {
        file = source;
    }

    List<Draft> saved() {
        return saved;
    }

    void markSaved() {
        markSaved(workspace.toSave().drafts());
    }

    void markSaved(List<Draft> drafts) {
        saved = drafts;
        showTitle();
    }

    /** Only a Slipway file is ever saved over; anything else is saved under a new name. */
    void save(Runnable then) {
        if (file == null) {
            saveAs(then);
        } else {
            saveTo(file, then);
        }
    }

    void saveAs(Runnable then) {
        FileChooser chooser = new FileChooser();
        chooser.setTitle("Save the snapshot and its edits");
        chooser.setInitialFileName(workspace
                        .input()
                        .get()
                        .title()
                        .replaceFirst("^sample:", "")
                        .replaceFirst("(\\.slipway)?\\.(json|swf)(\\.gz)?$", "")
                + ".slipway.json");
        File chosen = chooser.showSaveDialog(stage);
        if (chosen != null) {
            saveTo(chosen.toPath(), then);
        }
    }

    public void saveTo(Path target, Runnable then) {
        Input input = workspace.toSave();
        background.start(
                "Saving " + target,
                progress -> {
                    NativeWriter.save(input, target);
                    return target;
                },
                written -> {
                    file = written;
                    saved = input.drafts();
                    recent.add(written);
                    showTitle();
                    then.run();
                });
    }

    /** What is done in a lesson is not work to be kept. */
    private boolean unsaved() {
        return !workspace.panes().teaching().get()
                && !workspace.toSave().drafts().equals(saved);
    }

    /** Goes on with something that would lose the edits, once they are saved or given up. */
    void afterSaving(Runnable action) {
        if (!unsaved()) {
            action.run();
            return;
        }
        ButtonType save = new ButtonType("Save", ButtonBar.ButtonData.YES);
        ButtonType discard = new ButtonType("Discard", ButtonBar.ButtonData.NO);
        Alert question = new Alert(
                Alert.AlertType.NONE,
                "The edits to " + workspace.input().get().title() + " are not saved.",
                save,
                discard,
                ButtonType.CANCEL);
        question.initOwner(stage);
        question.setTitle("Save the edits?");
        question.setOnHidden(event -> Platform.runLater(() -> {
            if (save.equals(question.getResult())) {
                save(action);
            } else if (discard.equals(question.getResult())) {
                action.run();
            }
        }));
        question.show();
    }

    private void showTitle() {
        recovery.keep(Optional.of(workspace.toSave()).filter(any -> unsaved()));
        if (!covering.get().isEmpty()) {
            stage.setTitle("Slipway");
            return;
        }
        stage.setTitle((file == null ? workspace.input().get().title() : String.valueOf(file.getFileName()))
                + (unsaved() ? " (edited)" : "") + " – Slipway");
    }
}

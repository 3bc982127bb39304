package org.slipway.app.window;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import javafx.application.Platform;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.control.Alert;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.input.Clipboard;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;
import org.slipway.app.work.Background;
import org.slipway.app.work.Calculation;
import org.slipway.app.work.Opening;
import org.slipway.model.explain.Agreement;
import org.slipway.model.io.EditedConfig;
import org.slipway.model.io.Inputs;
import org.slipway.model.io.Sample;
import org.slipway.model.io.columns.ColumnChoice;
import org.slipway.model.io.columns.JobColumns;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.lesson.Lessons;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.CarriedOver;
import org.slipway.model.scenario.Draft;
import org.slipway.model.scenario.Input;
import org.slipway.model.sim.RunCache;
import org.slipway.views.drawing.Site;
import org.slipway.views.workspace.Activity;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Result;
import org.slipway.views.workspace.Workspace;

/** Opens and saves. What is open is replaced only by an input that was read and planned whole. */
public final class Documents {
    private record Ready(Opening opening, Result first, Optional<Agreement> agreement) {}

    private record Carried(Ready ready, List<String> dropped) {
        private static final String DROPPED = "These edits do not apply to this snapshot, and were taken out: ";

        /** One that has not been dismissed stays, since the next capture may come before anyone looks. */
        String notice(String shown) {
            String unread = shown.startsWith(DROPPED) ? shown : "";
            return dropped.isEmpty()
                    ? unread
                    : (unread.isEmpty() ? DROPPED : unread + "; ") + String.join("; ", dropped);
        }
    }

    private final Workspace workspace;
    private final RunCache runs;
    private final Stage stage;
    private final Background background;
    private final RecentFiles recent;
    private @Nullable Path file;
    private final Recovery recovery;
    private final StringProperty covering = new SimpleStringProperty("");
    private Consumer<String> lessons = location -> {};
    private List<Draft> saved = List.of();

    Documents(Workspace workspace, RunCache runs, Stage stage, Background background, RecentFiles recent) {
        this.runs = runs;
        this.workspace = workspace;
        this.stage = stage;
        this.background = background;
        this.recent = recent;
        recovery = new Recovery(
                recent.folder().resolve("recovery"),
                text -> Platform.runLater(() -> workspace.problem().set(text)));
        Workspace.onChange(this::uncover, background.activity());
        Workspace.follow(
                this::showTitle,
                covering,
                workspace.scenarios().drafts(),
                workspace.scenarios().tab());
    }

    Optional<Path> orphan() {
        return recovery.orphan();
    }

    /** Opens what a crash left behind, as work that is still unsaved. */
    void recover(Path kept, Runnable then) {
        afterSaving(() -> background.start(
                "Recovering",
                progress -> ready(Opening.of(List.of(kept.toString()), progress).titled("Recovered")),
                ready -> {
                    file = null;
                    show(ready);
                    saved = List.of();
                    recovery.settle(kept, true);
                    showTitle();
                    then.run();
                }));
    }

    void discard(Path kept) {
        recovery.settle(kept, false);
    }

    void close() {
        recovery.close();
    }

    static Result firstResult(Input input, RunCache runs) {
        return new Calculation(input.scenario(), new Site(input.snapshot()), runs)
                .result(input.snapshot().now(), true, null);
    }

    void openAtStart(WindowLauncher.Request request) {
        if (tookAsLesson(request.locations())) {
            return;
        }
        read(request.locations(), progress -> {
            try {
                return request.reading().run(progress);
            } catch (BadInputException e) {
                request.log().accept("slipway: " + e.getMessage());
                throw e;
            }
        });
        covering.set(request.locations().get(0));
    }

    /** What could not be opened leaves the gallery, and not a sample that could be taken for it. */
    private void uncover() {
        if (!covering.get().isEmpty() && background.activity().get().kind() == Activity.Kind.IDLE) {
            covering.set("");
            workspace.navigation().go(Page.GALLERY);
        }
    }

    /** Hears of a file that turns out to be a lesson. */
    void onLesson(Consumer<String> opener) {
        lessons = opener;
    }

    private boolean tookAsLesson(List<String> locations) {
        boolean lesson = locations.size() == 1 && Lessons.isLesson(locations.get(0));
        if (lesson) {
            lessons.accept(locations.get(0));
        }
        return lesson;
    }

    /** Opens an input that no file holds. */
    void show(Input input, Runnable then) {
        background.start(
                "Planning",
                progress -> ready(new Opening(input, input.snapshot().now(), false)),
                ready -> {
                    file = null;
                    show(ready);
                    workspace.navigation().go(Page.TIMELINE);
                    then.run();
                });
    }

    void markSaved() {
        saved = workspace.toSave().drafts();
        showTitle();
    }

    public void open(List<String> locations) {
        if (tookAsLesson(locations)) {
            return;
        }
        afterSaving(() -> read(locations, progress -> Opening.of(locations, progress)));
    }

    /** Has the user say what the columns of a table hold, where the usual names would mislead. */
    void chooseTable() {
        FileChooser chooser = new FileChooser();
        chooser.setTitle("Open a table of jobs, and any files of its machine");
        List<File> files = chooser.showOpenMultipleDialog(stage);
        if (files != null) {
            List<String> locations = files.stream().map(File::toString).toList();
            afterSaving(() -> background.start(
                    "Opening " + locations.get(0),
                    progress -> Inputs.header(locations)
                            .orElseThrow(() -> new BadInputException(
                                    locations.get(0), "this is not a table of jobs with a header")),
                    header -> askColumns(header, locations)));
        }
    }

    private void askColumns(JobColumns header, List<String> locations) {
        ColumnsForm.show(
                stage, header, columns -> read(locations, progress -> Opening.of(locations, columns, progress)));
    }

    /** Opens the text on the clipboard. */
    void paste() {
        String text = requireNonNullElse(Clipboard.getSystemClipboard().getString(), "");
        afterSaving(() -> paste(text, ColumnChoice.NONE));
    }

    private void paste(String text, ColumnChoice columns) {
        Background.Work<Opening> reading = progress -> Opening.of(Inputs.pasted(text, columns));

        Consumer<JobColumns> ask = header -> ColumnsForm.show(stage, header, chosen -> paste(text, chosen));
        background.start("Opening the pasted text", progress -> ready(orAsk(reading, progress, ask)), ready -> {
            file = null;
            show(ready);
        });
    }

    /** A table that is refused for want of a column brings up the form, besides the error. */
    private static Opening orAsk(Background.Work<Opening> reading, DoubleConsumer progress, Consumer<JobColumns> ask) {
        try {
            return reading.run(progress);
        } catch (BadInputException e) {
            JobColumns.lackingIn(e).ifPresent(header -> Platform.runLater(() -> ask.accept(header)));
            throw e;
        }
    }

    /** Opens a capture in the place of the last one of its series, or else of whatever is open. */
    void showCapture(Input input, Path folder, Runnable then) {
        Runnable noted = () -> {
            recent.add(folder);
            then.run();
        };
        if (input.others().isEmpty()) {
            afterSaving(() -> show(input, () -> {
                workspace.navigation().go(Page.OVERVIEW);
                noted.run();
            }));
        } else {
            carryOver(input, noted);
        }
    }

    /** Shows another snapshot of the same cluster, with the same page, selection and scenarios. */
    private void carryOver(Input snapshot, Runnable then) {
        Input before = workspace.toSave();
        background.start(
                "Opening the snapshot of "
                        + snapshot.snapshot()
                                .timeBase()
                                .brief(snapshot.snapshot().now()),
                progress -> {
                    CarriedOver carried = CarriedOver.of(before, snapshot);
                    return new Carried(
                            ready(new Opening(
                                    carried.input(), snapshot.snapshot().now(), false)),
                            carried.dropped().stream()
                                    .map(edit ->
                                            edit.describe(snapshot.snapshot().timeBase()))
                                    .toList());
                },
                carried -> {
                    if (!workspace.toSave().drafts().equals(before.drafts())) {
                        carryOver(snapshot, then);
                        return;
                    }
                    List<Draft> wasSaved = saved;
                    String selected = workspace.selectedName();
                    String unread = workspace.problem().get();
                    replace(carried.ready());
                    workspace.find(selected);
                    saved = wasSaved;
                    showTitle();
                    workspace.problem().set(carried.notice(unread));
                    then.run();
                });
    }

    /** A configuration file that is dropped on a snapshot is offered as a scenario of it. */
    void drop(List<String> locations) {
        Input site = workspace.input().get();
        Path first = Path.of(locations.get(0));
        if (locations.size() == 1 && EditedConfig.isOne(first) && !site.title().startsWith(Sample.PREFIX)) {
            background.start(
                    "Reading " + first,
                    progress -> EditedConfig.of(site, first),
                    config -> ConfigOffer.show(stage, workspace, first, config, () -> open(locations)));
        } else {
            open(locations);
        }
    }

    /** The name of what is being opened in place of the first sample; otherwise empty. */
    StringProperty covering() {
        return covering;
    }

    private void read(List<String> locations, Background.Work<Opening> reading) {
        Consumer<JobColumns> ask = header -> askColumns(header, locations);
        background.start("Opening " + locations.get(0), progress -> ready(orAsk(reading, progress, ask)), ready -> {
            Opening opening = ready.opening();
            Path path = locations.size() == 1 && !locations.get(0).startsWith(Sample.PREFIX)
                    ? Path.of(locations.get(0))
                    : null;
            file = path != null
                            && opening.ownFormat()
                            && Files.isRegularFile(path)
                            && !path.toString().endsWith(".gz")
                    ? path
                    : null;
            show(ready);

            if (path != null && (Files.isRegularFile(path) || Files.isDirectory(path))) {
                recent.add(path);
            }
        });
    }

    private Ready ready(Opening opening) {
        return new Ready(opening, firstResult(opening.input(), runs), Agreement.of(opening.input(), runs));
    }

    private void show(Ready ready) {

        workspace.alert().set("");
        workspace.navigation().begin(ready.opening().firstPage());
        replace(ready);
    }

    /** Stays on the page. */
    private void replace(Ready ready) {
        workspace.open(ready.opening().input(), ready.first(), ready.opening().windowPlayhead());
        workspace.agreement().set(ready.agreement());
        markSaved();
    }

    /** Opens the snapshot of the series that stands for a time. */
    void turnTo(long time, Runnable then) {
        Input turned = workspace.input().get().turnedTo(time);
        if (turned.snapshot().now() == workspace.input().get().snapshot().now()) {
            workspace.seek(turned.snapshot().now());
            then.run();
            return;
        }
        carryOver(turned, then);
    }

    void chooseFiles() {
        FileChooser chooser = new FileChooser();
        chooser.setTitle("Open a trace, a Slipway file, or the files of a capture");
        List<File> files = chooser.showOpenMultipleDialog(stage);
        if (files != null) {
            open(files.stream().map(File::toString).toList());
        }
    }

    void chooseFolder() {
        DirectoryChooser chooser = new DirectoryChooser();
        chooser.setTitle("Open a folder of a scheduler's output");
        File folder = chooser.showDialog(stage);
        if (folder != null) {
            open(List.of(folder.toString()));
        }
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

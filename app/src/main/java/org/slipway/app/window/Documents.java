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
import javafx.scene.input.Clipboard;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Stage;
import org.slipway.app.work.Background;
import org.slipway.app.work.Calculation;
import org.slipway.app.work.Opening;
import org.slipway.model.explain.Agreement;
import org.slipway.model.io.EditedConfig;
import org.slipway.model.io.Inputs;
import org.slipway.model.io.Sample;
import org.slipway.model.io.columns.ColumnChoice;
import org.slipway.model.io.columns.JobColumns;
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

/** Opens inputs. What is open is replaced only by an input that was read and planned whole. */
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
    private final Saving saving;
    private final StringProperty covering = new SimpleStringProperty("");
    private Consumer<String> lessons = location -> {};

    Documents(Workspace workspace, RunCache runs, Stage stage, Background background, RecentFiles recent) {
        this.runs = runs;
        this.workspace = workspace;
        this.stage = stage;
        this.background = background;
        this.recent = recent;
        saving = new Saving(workspace, stage, background, recent, covering);
        Workspace.onChange(this::uncover, background.activity());
    }

    public Saving saving() {
        return saving;
    }

    /** Opens what a crash left behind, as work that is still unsaved. */
    void recover(Path kept, Runnable then) {
        saving.afterSaving(() -> background.start(
                "Recovering",
                progress -> ready(Opening.of(List.of(kept.toString()), progress).titled("Recovered")),
                ready -> {
                    saving.cameFrom(null);
                    show(ready);
                    saving.recovery().settle(kept, true);
                    saving.markSaved(List.of());
                    then.run();
                }));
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
                    saving.cameFrom(null);
                    show(ready);
                    workspace.navigation().go(Page.TIMELINE);
                    then.run();
                });
    }

    public void open(List<String> locations) {
        if (tookAsLesson(locations)) {
            return;
        }
        saving.afterSaving(() -> read(locations, progress -> Opening.of(locations, progress)));
    }

    /** Has the user say what the columns of a table hold, where the usual names would mislead. */
    void chooseTable() {
        FileChooser chooser = new FileChooser();
        chooser.setTitle("Open a table of jobs, and any files of its machine");
        List<File> files = chooser.showOpenMultipleDialog(stage);
        if (files != null) {
            List<String> locations = files.stream().map(File::toString).toList();
            saving.afterSaving(() -> background.start(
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
        saving.afterSaving(() -> paste(text, ColumnChoice.NONE));
    }

    private void paste(String text, ColumnChoice columns) {
        Background.Work<Opening> reading = progress -> Opening.of(Inputs.pasted(text, columns));

        Consumer<JobColumns> ask = header -> ColumnsForm.show(stage, header, chosen -> paste(text, chosen));
        background.start("Opening the pasted text", progress -> ready(orAsk(reading, progress, ask)), ready -> {
            saving.cameFrom(null);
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
            saving.afterSaving(() -> show(input, () -> {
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
                    List<Draft> wasSaved = saving.saved();
                    String selected = workspace.selectedName();
                    String unread = workspace.problem().get();
                    replace(carried.ready());
                    workspace.find(selected);
                    saving.markSaved(wasSaved);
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
            boolean own = path != null
                    && opening.ownFormat()
                    && Files.isRegularFile(path)
                    && !path.toString().endsWith(".gz");
            saving.cameFrom(own ? path : null);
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
        saving.markSaved();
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
}

package org.slipway.app.window;

import java.util.List;
import java.util.Optional;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import javafx.stage.FileChooser;
import javafx.stage.Stage;
import org.slipway.app.work.Background;
import org.slipway.model.lesson.Exercise;
import org.slipway.model.lesson.Generator;
import org.slipway.model.lesson.Lesson;
import org.slipway.model.lesson.Lessons;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Veil;
import org.slipway.views.drawing.gantt.Outlook;
import org.slipway.views.drawing.gantt.TimeSpan;
import org.slipway.views.gantt.GanttModel;
import org.slipway.views.lesson.GeneratorForm;
import org.slipway.views.lesson.LessonColumns;
import org.slipway.views.lesson.LessonModel;
import org.slipway.views.lesson.LessonPanel;
import org.slipway.views.lesson.Terms;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Workspace;

/** Opens lessons, and makes the Learn menu. */
public final class Classroom {
    private record Prepared(Lesson lesson, List<Exercise> exercises) {}

    private final Workspace workspace;
    private final Stage stage;
    private final Documents documents;
    private final Background background;
    private final Body body;
    private final GanttModel chart;
    private Optional<LessonModel> present = Optional.empty();
    private Optional<LessonPanel> panel = Optional.empty();

    Classroom(
            Workspace workspace, Stage stage, Documents documents, Background background, Body body, GanttModel chart) {
        this.chart = chart;
        this.workspace = workspace;
        this.stage = stage;
        this.documents = documents;
        this.background = background;
        this.body = body;
        documents.onLesson(this::open);
        stage.addEventFilter(KeyEvent.KEY_PRESSED, event -> panel.ifPresent(shown -> shown.turn(event)));
        Workspace.onChange(this::leave, workspace.input());
    }

    public Optional<LessonModel> present() {
        return present;
    }

    /** A file, or the name of a lesson that is built in. */
    public void open(String location) {
        documents
                .saving()
                .afterSaving(() -> background.start(
                        "Opening the lesson",
                        progress -> {
                            Lesson lesson = Lessons.open(location);
                            LessonColumns.check(lesson);
                            return new Prepared(lesson, Exercise.of(lesson));
                        },
                        prepared -> documents.show(
                                prepared.lesson().input(), () -> begin(prepared, Lessons.BUILT_IN.indexOf(location)))));
    }

    private void begin(Prepared prepared, int place) {
        LessonModel model = new LessonModel(workspace, background, prepared.lesson(), prepared.exercises());
        present = Optional.of(model);
        model.enter(0);
        Snapshot snapshot = prepared.lesson().input().snapshot();
        long finish =
                prepared.exercises().stream().mapToLong(Exercise::finish).max().orElseThrow();
        if (prepared.lesson().input().observations().focus().span() == 0 && finish - snapshot.now() <= Times.DAY) {
            chart.show(TimeSpan.around(snapshot.now(), finish, 0.06));
        }
        panel = Optional.of(new LessonPanel(
                model,
                place < 0 || place + 1 == Lessons.BUILT_IN.size()
                        ? Optional.empty()
                        : Optional.of(() -> open(Lessons.BUILT_IN.get(place + 1))),
                this::close));
        body.showLesson(panel.map(Region.class::cast));
        Workspace.follow(() -> stage(model), model.index(), model.verdict());
        Workspace.follow(
                () -> chart.show(model.exercise().step().forecast() ? Outlook.FORECAST : Outlook.PLAN), model.index());
    }

    /** Sets the window for a step, as it is asked and again as it is answered. */
    private void stage(LessonModel model) {
        workspace.panes().veil().set(model.veil());
        body.jobs().showColumns(model.columns());
        body.pointAt(model.part(), model.exercise().step().setting());
    }

    /** The scenario stays open to be played with, and what the lesson did to it is no unsaved work. */
    private void close() {
        documents.saving().markSaved();
        leave();
    }

    private void leave() {
        if (present.isPresent()) {
            present = Optional.empty();
            panel = Optional.empty();
            body.jobs().showColumns(List.of());
            workspace.panes().veil().set(Veil.NONE);
            body.showLesson(Optional.empty());
        }
    }

    Menu menu() {
        Menu lessons = new Menu("Lessons", null, new MenuItem());
        Menu cases = new Menu("Cases to diagnose", null, new MenuItem());
        CheckMenuItem presenting = new CheckMenuItem("Presentation mode");
        presenting.setAccelerator(KeyCombination.keyCombination("F5"));
        presenting.selectedProperty().bindBidirectional(workspace.panes().presenting());
        Menu menu = new Menu(
                "_Learn",
                null,
                lessons,
                cases,
                Controls.item("Open a lesson…", this::choose),
                new SeparatorMenuItem(),
                Controls.item("Be the scheduler", () -> turnTo(Page.PUZZLE)),
                Controls.item("Side by side", () -> turnTo(Page.RACE)),
                Controls.item(
                        "Generate a workload…",
                        () -> GeneratorForm.show(
                                stage,
                                Generator.USUAL,
                                generator -> documents
                                        .saving()
                                        .afterSaving(() -> background.start(
                                                "Generating",
                                                progress -> generator.generate(),
                                                input -> documents.show(input, () -> {}))))),
                new SeparatorMenuItem(),
                presenting,
                Controls.item("Glossary", "F2", () -> Terms.show(stage, "")));
        menu.setOnShowing(event -> {
            lessons.getItems().setAll(items(false));
            cases.getItems().setAll(items(true));
        });
        return menu;
    }

    private List<MenuItem> items(boolean cases) {
        return Lessons.BUILT_IN.stream()
                .filter(name -> Lessons.CASES.contains(name) == cases)
                .map(name ->
                        Controls.item(Phrases.capitalised(Lessons.title(name).replace("Case: ", "")), () -> open(name)))
                .toList();
    }

    private void turnTo(Page page) {
        if (present.isPresent()) {
            close();
        }
        workspace.navigation().go(page);
    }

    private void choose() {
        FileChooser chooser = new FileChooser();
        chooser.setTitle("Open a lesson");
        Optional.ofNullable(chooser.showOpenDialog(stage)).ifPresent(file -> open(file.toString()));
    }
}

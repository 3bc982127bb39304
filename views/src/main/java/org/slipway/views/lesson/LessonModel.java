package org.slipway.views.lesson;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.beans.property.SimpleObjectProperty;
import org.slipway.model.lesson.Exercise;
import org.slipway.model.lesson.Lesson;
import org.slipway.model.lesson.Value;
import org.slipway.model.scenario.Scenario;
import org.slipway.views.drawing.Veil;
import org.slipway.views.queue.JobColumn;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Worker;
import org.slipway.views.workspace.Workspace;

/** Where a learner is in a lesson. Entering a step puts its scenario, time and selection into the workspace. */
public final class LessonModel {
    private static final Exercise.Verdict UNTRIED = new Exercise.Verdict(false, "");

    private final Workspace workspace;
    private final Worker worker;
    private final Lesson lesson;
    private final List<Exercise> exercises;
    private final ReadOnlyIntegerWrapper index = new ReadOnlyIntegerWrapper(-1);
    private final ObjectProperty<Exercise.Verdict> verdict = new SimpleObjectProperty<>(UNTRIED);

    public LessonModel(Workspace workspace, Worker worker, Lesson lesson, List<Exercise> exercises) {
        this.workspace = workspace;
        this.worker = worker;
        this.lesson = lesson;
        this.exercises = exercises;
    }

    /** What the views keep back: a prediction's answer, until it has been given. */
    public Veil veil() {
        return new Veil(true, exercise().secret().filter(any -> !verdict.get().right()));
    }

    public List<JobColumn> columns() {
        return LessonColumns.of(lesson, exercise().step(), veil().asking());
    }

    /** The part of the window that the step is about or, once it is answered, the one that explains the answer. */
    public Optional<Lesson.Part> part() {
        Lesson.Step step = exercise().step();
        return step.explain().filter(any -> verdict.get().right()).or(step::point);
    }

    public Lesson lesson() {
        return lesson;
    }

    public ReadOnlyIntegerProperty index() {
        return index.getReadOnlyProperty();
    }

    public Exercise exercise() {
        return exercises.get(index.get());
    }

    /** Of the last try at this step. */
    public ObjectProperty<Exercise.Verdict> verdict() {
        return verdict;
    }

    public boolean atEnd() {
        return index.get() == exercises.size() - 1;
    }

    public void enter(int step) {
        worker.cancel();
        Exercise exercise = exercises.get(step);
        workspace.navigation().go(Page.TIMELINE);
        workspace.scenarios().adopt(exercise.scenario());
        workspace.jumpTo(exercise.at());
        workspace.select(exercise.step().select().text());
        // Untried first, so that the new step is never seen as answered.
        verdict.set(UNTRIED);
        index.set(step);
        verdict.set(exercise.question().isEmpty() ? new Exercise.Verdict(true, exercise.then()) : UNTRIED);
    }

    /** A right prediction is then shown to come true. */
    void answer(String typed) {
        Exercise.Verdict found = exercise().judge(typed);
        if (found.right()) {
            workspace.scenarios().adopt(exercise().solved());
        }
        verdict.set(found);
    }

    void check() {
        Exercise exercise = exercise();
        Scenario tried = workspace.scenario().get();
        worker.study("Checking", trials -> exercise.judge(tried), verdict::set);
    }

    void reveal() {
        Exercise exercise = exercise();
        workspace.scenarios().adopt(exercise.solved());
        verdict.set(new Exercise.Verdict(
                true,
                "The answer: "
                        + exercise.answer()
                                .map(Value::text)
                                .orElseGet(() -> exercise.step().after().stream()
                                        .map(command -> "`" + command.text() + "`")
                                        .collect(Collectors.joining(", ")))
                        + ". " + exercise.then(),
                true));
    }
}

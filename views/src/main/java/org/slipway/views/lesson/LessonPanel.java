package org.slipway.views.lesson;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import javafx.application.Platform;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.slipway.model.lesson.Exercise;
import org.slipway.model.lesson.Value;
import org.slipway.model.message.Phrases;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Workspace;

/** The present step of a lesson: its text, its question, and the way on. */
public final class LessonPanel extends VBox {
    private final LessonModel model;
    private final VBox step = new VBox(10);
    private final VBox reply = new VBox(8);
    private final VBox outcome = new VBox();
    private final ScrollPane scrolling;
    private final Button back;
    private final Button next;

    /** {@code onward} opens the lesson that follows, if there is one. */
    public LessonPanel(LessonModel model, Optional<Runnable> onward, Runnable close) {
        this.model = model;
        setId("lesson");
        getStyleClass().add("lesson");
        Label title = Controls.paragraph(model.lesson().title(), "heading");
        Label count = Controls.label("", "muted");
        count.setId("lesson-count");
        back = Controls.button(
                "lesson-back", "Back", () -> model.enter(model.index().get() - 1));
        next = Controls.button("lesson-next", "", () -> {
            if (model.atEnd()) {
                onward.orElse(close).run();
            } else {
                model.enter(model.index().get() + 1);
            }
        });
        next.getStyleClass().add(Styles.ACCENT);
        Controls.hint(next, "Page Down, which first shows an answer that is still open");
        Controls.hint(back, "Page Up");
        VBox body = new VBox(step, reply, outcome);
        body.getStyleClass().add("pad");
        scrolling = Controls.scrolling(body);
        VBox.setVgrow(scrolling, Priority.ALWAYS);
        // What is said to a try must not be below the fold.
        outcome.heightProperty()
                .addListener((observed, before, after) -> Platform.runLater(
                        () -> scrolling.setVvalue(outcome.getChildren().isEmpty() ? 0 : 1)));
        getChildren()
                .addAll(
                        Controls.strip(
                                title,
                                Controls.spacer(),
                                Controls.iconButton("lesson-close", Feather.X, "Leave the lesson", close)),
                        scrolling,
                        Controls.strip(count, Controls.spacer(), back, next));
        Workspace.follow(
                () -> {
                    count.setText("Step " + (model.index().get() + 1) + " of "
                            + model.lesson().steps().size());
                    back.setDisable(model.index().get() == 0);
                    next.setText(!model.atEnd() ? "Next" : onward.isPresent() ? "Next lesson" : "Finish");
                    showStep();
                },
                model.index());
        Workspace.follow(
                () -> {
                    Exercise.Verdict verdict = model.verdict().get();
                    next.setDisable(!verdict.right());
                    Controls.show(reply, !verdict.right());
                    showVerdict(verdict);
                    if (verdict.right()) {
                        next.requestFocus();
                    }
                },
                model.verdict());
    }

    /** Page Down and Page Up, which is also what a presenter's clicker sends. An open question is first answered. */
    public void turn(KeyEvent event) {
        if (event.getCode() == KeyCode.PAGE_UP) {
            back.fire();
        } else if (event.getCode() != KeyCode.PAGE_DOWN) {
            return;
        } else if (next.isDisabled()) {
            model.reveal();
        } else {
            next.fire();
        }
        event.consume();
    }

    private void showStep() {
        Exercise exercise = model.exercise();
        step.getChildren().clear();
        if (!exercise.say().isEmpty()) {
            step.getChildren().add(Terms.linked(exercise.say()));
        }
        step.getChildren().add(Terms.linked(exercise.question(), "question"));
        Hyperlink reveal = Controls.link("lesson-reveal", "Show the answer", model::reveal);
        List<String> choices = exercise.answer().map(Value::choices).orElse(List.of());
        reply.getChildren().clear();
        if (exercise.isTask()) {
            reply.getChildren().add(Controls.button("lesson-check", "I have done it: check", model::check));
        } else if (choices.isEmpty()) {
            exercise.answer().ifPresent(answer -> reply.getChildren().add(typed(answer)));
        }
        for (String choice : choices) {
            Button button = Controls.button("", choice, () -> model.answer(choice));
            button.getStyleClass().add("choice");
            button.setWrapText(true);
            button.setMinSize(0, USE_PREF_SIZE);
            button.setMaxWidth(Double.MAX_VALUE);
            reply.getChildren().add(button);
        }
        reply.getChildren().add(reveal);
        scrolling.setVvalue(0);
    }

    private HBox typed(Value answer) {
        TextField field = new TextField();
        field.setId("lesson-answer");
        field.setPromptText(Phrases.capitalised(answer.kind().form()));
        field.setAccessibleText("Your answer");
        field.setOnAction(event -> model.answer(field.getText()));
        Platform.runLater(field::requestFocus);
        HBox.setHgrow(field, Priority.ALWAYS);
        return new HBox(6, field, Controls.button("lesson-check", "Check", () -> model.answer(field.getText())));
    }

    private void showVerdict(Exercise.Verdict verdict) {
        Exercise exercise = model.exercise();
        boolean earned = verdict.right() && !exercise.question().isEmpty() && !verdict.revealed();
        String text = (earned
                        ? exercise.answer()
                                .map(answer -> "Right: " + answer.text() + ". ")
                                .orElse("Done. ")
                        : "")
                + verdict.text();
        outcome.getChildren()
                .setAll(
                        text.isEmpty()
                                ? List.of()
                                : List.of(Terms.linked(text, "verdict", verdict.right() ? "right" : "wrong")));
    }
}

package org.slipway.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.slipway.model.lesson.Exercise;
import org.slipway.model.lesson.Lessons;
import org.slipway.model.lesson.Puzzle;
import org.slipway.model.lesson.Value;
import org.slipway.model.schedulers.textbook.Textbook;
import org.slipway.model.time.Durations;
import org.slipway.views.drawing.Rect;
import org.slipway.views.lesson.PuzzleCanvas;
import org.slipway.views.lesson.PuzzlePage;

class LearningTest extends WindowDriver {
    private String verdict() {
        return lookup(".verdict").tryQuery().map(Node::getAccessibleText).orElse("");
    }

    private void press(String id) {
        interactNoWait(() -> lookup(id).queryAs(ButtonBase.class).fire());
    }

    private void enter(String id, String text) {
        interactNoWait(() -> {
            TextField field = lookup(id).query();
            field.setText(text);
            field.fireEvent(new ActionEvent());
        });
    }

    private void menu(String item) {
        clickOn("_Learn").clickOn(item);
    }

    @Test
    void everyLessonIsPlayedToItsEndWithAWrongTryAtEachStep() {
        clickOn("#section-learn").clickOn("#lesson-first-come");
        for (String name : Lessons.BUILT_IN) {
            String title = Lessons.title(name);
            until(() -> window.classroom()
                    .present()
                    .filter(model -> model.lesson().title().equals(title))
                    .isPresent());
            for (Exercise exercise : Exercise.of(Lessons.open(name))) {
                assertThat(lookup("#lesson-next").query().isDisabled()).isTrue();
                until(() -> lookup("#pointer").query().isVisible()
                        == exercise.step().point().isPresent());
                attempt(exercise, false);
                assertThat(verdict()).as(title).startsWith("Not ");
                assertThat(lookup("#lesson-next").query().isDisabled()).isTrue();
                attempt(exercise, true);
                assertThat(verdict()).as(title).endsWith(exercise.then());
                press("#lesson-next");
            }
        }
        assertThat(lookup("#lesson").tryQuery()).isEmpty();
        assertThat(lookup(".policy").query().getParent().isVisible()).isTrue();
    }

    private void attempt(Exercise exercise, boolean right) {
        if (exercise.isTask()) {
            exercise.step().after().stream().filter(any -> right).forEach(command -> enter("#command", command.text()));
            press("#lesson-check");
        } else {
            Value answer = exercise.answer().orElseThrow();
            if (answer.choices().isEmpty()) {
                enter("#lesson-answer", right ? answer.text() : answer.kind() == Value.Kind.TIME ? "03:33" : "777");
            } else {
                interactNoWait(() -> lookup(".choice").queryAllAs(Button.class).stream()
                        .filter(button -> answer.right().contains(button.getText()) == right)
                        .findFirst()
                        .orElseThrow()
                        .fire());
            }
        }
        until(() ->
                lookup(right ? ".verdict.right" : ".verdict.wrong").tryQuery().isPresent());
    }

    @Test
    void jobsAreDraggedIntoAScheduleThatIsScored() {
        menu("Be the scheduler");
        PuzzleCanvas canvas = lookup("#board").query();
        PuzzlePage page = (PuzzlePage) canvas.getParent();
        long end = page.puzzle().snapshot().now();
        carry(canvas, 0, end);
        carry(canvas, 1, end);
        assertThat(text("#puzzle-message")).startsWith("Not at 09:00").contains("because of job 1");
        assertThat(page.puzzle().placed()).containsOnlyKeys(0);
        Map<Integer, Puzzle.Place> wanted = page.puzzle().rival(Textbook.FCFS);
        interact(canvas::requestFocus);
        for (int job = 1; job < wanted.size(); job++) {
            type(KeyCode.PERIOD, KeyCode.COMMA)
                    .type(KeyCode.PERIOD, page.puzzle().placed().size() == 1 ? 0 : 1)
                    .type(KeyCode.RIGHT, 2 * job + 1)
                    .type(KeyCode.ENTER);
        }
        assertThat(page.puzzle().unplaced()).isEmpty();
        assertThat(from(lookup("#scores").<Node>query()).lookup(".label").queryAllAs(Label.class))
                .extracting(Label::getText)
                .contains(Durations.brief(page.puzzle().score().orElseThrow().meanWait()), "Conservative");
    }

    private void carry(PuzzleCanvas canvas, int job, long start) {
        Rect from = canvas.board().rects(job).get(0);
        drag(canvas.localToScreen(from.x() + 2, from.y() + 2))
                .dropTo(canvas.localToScreen(
                        canvas.board().x(start) + 4, canvas.board().y(0) + 3));
    }

    @Test
    void twoPoliciesPlayOnOneClockAndAPresentationIsMagnified() {
        resize(1560, 950);
        menu("Side by side");
        until(() -> text("#standing-left").contains("waiting"));
        long end = workspace.insights().horizon().get();
        clickOn("#to-end");
        until(() -> text("#standing-left").startsWith("0 waiting")
                && text("#standing-right").startsWith("0 waiting"));
        assertThat(workspace.playhead().get()).isGreaterThanOrEqualTo(end);
        assertThat(text("#standing-left")).isNotEqualTo(text("#standing-right"));
        clickOn("#race-close").clickOn("#rewind").type(KeyCode.F5);
        settle();
        assertThat(lookup("#gantt").query().getLocalToSceneTransform().getMxx()).isGreaterThan(1.5);
        assertThat(lookup(".policy").query().getParent().isVisible()).isFalse();
        clickOn(on(shape(5)));
        assertThat(workspace.selection().get().job()).isEqualTo(5);
    }

    @Test
    void aLabelLeadsToItsTermInTheGlossary() {
        interact(() -> lookup("Reservation depth")
                .query()
                .fireEvent(new ContextMenuEvent(ContextMenuEvent.CONTEXT_MENU_REQUESTED, 0, 0, 400, 300, false, null)));
        clickOn("Glossary: reservation depth");
        assertThat(((Label) lookup("#glossary")
                                .queryParent()
                                .getChildrenUnmodifiable()
                                .get(0))
                        .getText())
                .isEqualTo("Reservation depth");
        clickOn("Close");
    }
}

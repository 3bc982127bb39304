package org.slipway.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Labeled;
import javafx.scene.input.Clipboard;
import org.junit.jupiter.api.Test;
import org.slipway.model.api.Study;
import org.slipway.model.explain.slips.Slip;
import org.slipway.model.scenario.QueueEdit;
import org.slipway.model.time.TimeBase;
import org.slipway.views.drawing.Mark;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Spotlight;
import org.slipway.views.explain.StaircaseCanvas;

class ExplainingTest extends WindowDriver {
    private Spotlight spotlight() {
        return workspace.shown().get().spotlight();
    }

    @Test
    void aWaitingJobIsExplainedAndAClickOnAStepGoesToItsSlip() {
        open("sample:slipping", 16);
        clickOn(on(shape(5)));
        until(() -> workspace.why().isPresent());
        assertThat(text("#why-sentence")).contains("waits for job 204");
        assertThat(text("#why-hint")).isEqualTo("It would start now with a limit of at most 2h.");
        assertThat(spotlight().blockers()).containsExactly(3);
        until(() -> text("#why-likely").equals("Mon 2 Mar 14:00, in 5h"));
        assertThat(text("#why-promise")).isEqualTo("Mon 2 Mar 13:30, in 4h 30m");
        clickOn("#copy-reply");
        interact(() -> assertThat(Clipboard.getSystemClipboard().getString())
                .isEqualTo(Study.open("sample:slipping").why("206").reply()));

        clickOn("#section-slippage");
        until(() -> workspace.insights().slippage().get().isPresent());
        clickOn(lookup("#worst").lookup("204").<Node>query());
        settle();
        Slip overtaken =
                workspace.insights().slippage().get().orElseThrow().slipsOf(3).get(1);
        StaircaseCanvas stairs = lookup("#staircase").query();
        Rect step = stairs.shown().orElseThrow().placeOf(overtaken).orElseThrow();
        clickOn(stairs.localToScreen(step.x() + step.width() / 2, step.y() + step.height() / 2));
        settle();
        assertThat(text("#clock")).isEqualTo("Mon 2 Mar 2026 11:30:00");
        assertThat(spotlight().ghosts().stream().map(ghost -> TimeBase.CALENDAR.brief(ghost.start())))
                .containsExactly("Mon 2 Mar 11:00", "Mon 2 Mar 12:00");
        until(() -> spotlight().blocks(7));
    }

    @Test
    void theChartFollowsTheStepsOfAPassAndEndsOnThePlan() {
        clickOn("#page-steps");
        until(() -> text("#step-count").startsWith("0 of 10"));
        assertThat(chart().figures().shapes())
                .noneMatch(shape -> shape.mark() == Mark.PROMISED || shape.mark() == Mark.PROJECTED);
        clickOn("#next-step");
        until(() -> text("#step-count").startsWith("1 of"));
        assertThat(text("#step-sentence")).startsWith("Job 104").contains("is promised 12:00");
        clickOn("#next-step");
        until(() -> text("#step-count").startsWith("2 of"));
        assertThat(spotlight().attempts()).hasSize(1);
        clickOn("#last-step");
        until(() -> text("#step-count").startsWith("10 of"));
        assertShowsThePlanOf();
        clickOn("#previous-step");
        until(() -> text("#step-count").startsWith("9 of"));
        Labeled count = lookup("#step-count").queryLabeled();
        interact(() -> {
            workspace.insights().step().set(Optional.empty());
            assertThat(count.getText()).as("a step that was forgotten").isEqualTo("Making the pass…");
        });
    }

    @Test
    void aRemedyIsOneClickAndIdleTimeFollowsTheEdit() throws IOException {
        open(Files.writeString(folder.resolve("ill.json"), """
   {"slipway": 1, "nodes": [{"names": "a[1-4]"}],
    "jobs": [{"id": 1, "limit": "10h", "running": {"on": "a[1-2]"}}, {"id": 2, "nodes": 4, "limit": "5h"},
             {"id": 3, "nodes": 2, "limit": "11h"}]}""").toString(), 4);
        clickOn("#section-overview").clickOn("#page-idle");
        until(() -> text("#idle-summary").equals("42 of 104 core-hours are idle (40%)"));
        clickOn("#page-findings");
        until(() -> lookup("#remedy-idle-behind").tryQuery().isPresent());
        clickOn("#remedy-idle-behind");
        assertThat(edits()).containsExactly("Hold job 2");
        clickOn("#section-overview").clickOn("#page-idle");
        until(() -> text("#idle-summary").equals("2.0 of 44 core-hours are idle (5%)"));
    }

    @Test
    void aFaultOfACancelledJobIsRefusedInTheBanner() {
        open("sample:full-node", 108);
        clickOn("#page-faults").clickOn("#fault-full-node");
        interactNoWait(() -> workspace.scenarios().apply(new QueueEdit.Cancel("1021")));
        settle();
        clickOn("#fault-full-node");
        assertThat(text("#problem")).isEqualTo("There is no job 1021");
        assertThat(lookup("#fault-full-node").queryAs(CheckBox.class).isSelected())
                .isFalse();
    }

    @Test
    void anIncidentOpensAtItsMomentAndItsFaultCanBeSwitchedOff() {
        open("sample:slipping-reservation", 8);
        assertThat(text("#clock")).endsWith("09:51:38");
        assertThat(text("#inspector-title")).isEqualTo("Job 99468");
        assertThat(workspace.moment().phantomNodes().size()).isEqualTo(1);
        clickOn("#page-faults");
        clickOn("#fault-slipping-reservation");
        settle();
        assertThat(edits()).containsExactly("Fault off: slipping-reservation");
        assertThat(workspace.moment().disagreements()).isEmpty();
        clickOn("#fault-slipping-reservation");
        assertThat(edits()).isEmpty();
    }
}

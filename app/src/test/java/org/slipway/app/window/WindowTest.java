package org.slipway.app.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.image.Image;
import javafx.scene.input.Clipboard;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.schedulers.textbook.Textbook;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Mark;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.gantt.TimeSpan;
import org.slipway.views.drawing.machine.Solid;
import org.slipway.views.queue.QueueRow;
import org.slipway.views.theme.Pictures;
import org.slipway.views.workspace.Page;
import org.testfx.util.WaitForAsyncUtils;

class WindowTest extends WindowDriver {
    private static final int GALAXY = 3;

    private Point2D along(String slider, double share) {
        Node track = lookup(slider).query().lookup(".track");
        return track.localToScreen(
                track.getLayoutBounds().getWidth() * share,
                track.getLayoutBounds().getHeight() / 2);
    }

    @Test
    void withThePlayheadAdvancedTheWindowAndThePresetChangeChartGridAndMetrics() {
        long begin = workspace.playhead().get();
        clickOn(inChart(chart().scale().x(begin + 70 * Times.MINUTE), 20));
        settle();
        assertThat(workspace.playhead().get() - begin).isCloseTo(70 * Times.MINUTE, within(3 * Times.MINUTE));
        assertShowsThePlanOf();
        assertThat(shape(GALAXY).mark()).isEqualTo(Mark.PROMISED);
        List<Solid> gridBefore = grid();
        String waitBefore = text("#metric-meanWait");

        drag(lookup("#slider-backfill-window").query().lookup(".thumb"))
                .moveTo(along("#slider-backfill-window", 0.167));
        settle();
        assertThat(edits()).as("re-planned before the button is released").containsExactly("Backfill window: 2h");
        assertShowsThePlanOf(new PolicyEdit.Change(Settings.WINDOW.is(2 * Times.HOUR)));
        release(MouseButton.PRIMARY);
        assertThat(chart().figures().shapes()).noneMatch(shape -> shape.job() == GALAXY);
        clickOn("#show-forecast");
        settle();
        assertThat(shape(GALAXY).mark()).isEqualTo(Mark.PROJECTED);
        clickOn("#show-plan");
        assertThat(grid()).isNotEqualTo(gridBefore);
        assertThat(text("#metric-meanWait")).isNotEqualTo(waitBefore);
        assertThat(text("#change-meanWait")).matches("[+-]\\d.*");

        clickOn("#undo");
        settle();
        assertThat(grid()).isEqualTo(gridBefore);
        assertThat(text("#metric-meanWait")).isEqualTo(waitBefore);

        clickOn("#preset").clickOn("fcfs");
        settle();
        assertShowsThePlanOf(new PolicyEdit.UsePreset(Textbook.FCFS));
        assertThat(grid()).isNotEqualTo(gridBefore);
        assertThat(text("#change-meanWait")).startsWith("+");
    }

    @Test
    void editsByContextMenuArePlannedAndUndone() {
        chooseFromMenu(on(shape(GALAXY)), "Hold job 104");
        settle();
        assertShowsThePlanOf(new JobEdit.Hold("104", true));
        until(() -> text("#inspector-state").equals("Waiting: Held"));

        chooseFromMenu(on(shape(0)), "Change time limit…");
        doubleClickOn("#field-limit").write("soon").clickOn("OK");
        assertThat(text("#form-problem")).contains("not a duration");
        doubleClickOn("#field-limit").write("4h").clickOn("OK");
        settle();
        chooseFromMenu(on(shape(0)), "Drain n01");
        settle();
        chooseFromMenu(
                inChart(chart().scale().x(workspace.playhead().get() + 4 * Times.HOUR - 300), 20),
                "Add maintenance reservation…");
        clickOn("OK");
        settle();
        assertThat(edits())
                .containsExactly(
                        "Hold job 104", "Limit job 101 to 4h", "Drain n01", "Reserve ALL from Mon 2 Mar 13:00 for 4h");

        IntStream.range(0, 4).forEach(step -> clickOn("#undo"));
        settle();
        assertShowsThePlanOf();
    }

    /** Monocle turns no right click into a request for a menu, as a desktop does, so the request is sent by hand. */
    private void chooseFromMenu(Point2D point, String text) {
        Node chart = lookup("#gantt").query();
        Point2D inScene = chart.localToScene(chart.screenToLocal(point));
        interact(() -> chart.fireEvent(new ContextMenuEvent(
                ContextMenuEvent.CONTEXT_MENU_REQUESTED,
                inScene.getX(),
                inScene.getY(),
                point.getX(),
                point.getY(),
                false,
                null)));
        clickOn(lookup(".context-menu").lookup(text).<Node>query());
    }

    @Test
    void oneSelectionLinksChartTableGridAndInspector() {
        clickOn("#page-jobs").clickOn(on(shape(GALAXY)));
        assertThat(text("#inspector-title")).isEqualTo("Job 104 galaxy");
        assertThat(lookup("#queue")
                        .<QueueRow>queryTableView()
                        .getSelectionModel()
                        .getSelectedItem()
                        .id())
                .isEqualTo("104");
        clickOn("#filter").write("ocean").clickOn(lookup("#queue").lookup("101").<Node>query());
        assertThat(text("#inspector-title")).isEqualTo("Job 101 ocean");
        clickOn("#section-machine");
        settle();
        clickOn("#machine");
        assertThat(text("#inspector-title")).isEqualTo("Job 102 protein");
    }

    @Test
    void escapeClosesAMenuFirstAndThenLeavesNoRowSelected() {
        clickOn("#page-jobs").clickOn(lookup("#queue").lookup("104").<Node>query());
        clickOn("_What-if").type(KeyCode.ESCAPE);
        assertThat(text("#inspector-title")).isEqualTo("Job 104 galaxy");
        type(KeyCode.ESCAPE, KeyCode.ESCAPE);
        assertThat(workspace.selection().get().hasJob()).isFalse();
        assertThat(lookup("#queue").queryTableView().getSelectionModel().getSelectedItems())
                .isEmpty();
        clickOn(lookup("#queue").lookup("104").<Node>query());
        assertThat(text("#inspector-title")).isEqualTo("Job 104 galaxy");
    }

    @Test
    void theChartZoomsAndPansAndTheRunPlays() {
        TimeSpan before = chart().scale().span();
        clickOn(on(shape(0))).type(KeyCode.W, KeyCode.D);
        settle();
        assertThat(chart().scale().span().length()).isLessThan(before.length());
        assertThat(chart().scale().span().from()).isGreaterThan(before.from());
        clickOn("#step");
        assertThat(text("#clock")).isEqualTo("Mon 2 Mar 2026 09:45:00");
        long stepped = workspace.playhead().get();
        clickOn("#play");
        until(() -> workspace.moment().at() > stepped + 60);
        clickOn("#rewind");
        assertThat(text("#clock")).isEqualTo("Mon 2 Mar 2026 09:00:00");
    }

    @Test
    void aBadFileGetsAMessageAndWhatWasOpenStaysOpen() throws IOException {
        open("sample:bluegene", 80);
        Map<Path, String> files = Map.of(
                folder.resolve("absent"),
                "no such file",
                Files.writeString(folder.resolve("empty"), ""),
                "is empty",
                Files.write(folder.resolve("binary"), new byte[] {0, 1, 2}),
                "is binary",
                Files.writeString(folder.resolve("cut"), "{\"slipway\": 1, \"nodes\": ["),
                "cut off");
        files.forEach((file, cause) -> {
            interactNoWait(() -> window.documents().open(List.of(file.toString())));
            until(() -> text("#problem").startsWith(file.toString()));
            assertThat(text("#problem")).contains(cause);
            assertThat(grid()).hasSize(80);
        });
    }

    @Test
    void savedEditsComeBackAndUnsavedOnesAreNotLostInSilence() {
        Path file = folder.resolve("work.json");
        clickOn("#value-backfill");
        clickOn("#section-learn").clickOn("#open-slipping").clickOn("Cancel");
        assertThat(stage.getTitle()).startsWith("sample:backfill (edited)");
        interactNoWait(() -> window.documents().saving().saveTo(file, () -> {}));
        until(() -> stage.getTitle().startsWith("work.json –"));
        interactNoWait(lookup("#open-slipping").queryAs(Hyperlink.class)::fire);
        until(() -> workspace.moment().cluster().size() == 16);
        go(Page.GALLERY);
        interactNoWait(lookup("work.json").queryAs(Hyperlink.class)::fire);
        until(() -> workspace.moment().cluster().size() == 24);
        assertThat(edits()).containsExactly("Backfill: off");
    }

    @Test
    void aLongRunCanBeCancelledAndTakenUpAgain() {
        interactNoWait(() -> window.documents().open(List.of("sample:campus")));
        until(() -> workspace.moment().cluster().size() == 500);
        interactNoWait(() -> workspace.scenarios().apply(new PolicyEdit.Change(Settings.LOAD.is(150L))));
        until(() -> lookup("#cancel-work").query().isVisible());
        clickOn("#cancel-work");
        assertThat(text("#activity")).startsWith("Stopped");
        clickOn("#resume-work");
        until(() -> text("#activity").startsWith("Running"));
    }

    @Test
    void aTableWithColumnsOfItsOwnIsOpenedThroughAForm() throws IOException {
        Path file = Files.writeString(folder.resolve("own.csv"), "ref,width,took\na,16,90\n");
        interactNoWait(() -> window.documents().open(List.of(file.toString())));
        until(() -> lookup("#field-cores").tryQuery().isPresent());
        Button ok = lookup("OK").queryButton();
        interact(ok::fire);
        assertThat(text("#form-problem")).contains("size");
        interact(() -> {
            lookup("#field-cores").queryComboBox().getSelectionModel().select(2);
            lookup("#field-run").queryComboBox().getSelectionModel().select(3);
            lookup("#unit-run").queryComboBox().setValue("s");
            ok.fire();
        });
        until(() -> workspace.input().get().title().equals("own.csv"));
        assertThat(workspace.input().get().snapshot().jobs())
                .extracting(job -> job.request().cores() + " for " + job.runTime())
                .containsExactly("16 for 90");
    }

    @Test
    void theBadgeCountsAgreeingStartsAndAClickListsTheOthers() throws IOException {
        assertThat(lookup("#badge").query().isVisible()).isFalse();
        Path file = Files.writeString(folder.resolve("estimates.json"), """
   {"slipway": 1, "nodes": [{"names": "a"}], "schedulerVersion": "24.11.5", "estimates": {"2": "+1h", "3": "+5h"},
    "jobs": [{"id": 1, "limit": "1h", "running": {"on": "a"}}, {"id": 2, "limit": "1h"}, {"id": 3, "limit": "1h"}]}""");
        interactNoWait(() -> window.documents().open(List.of(file.toString())));
        until(() -> text("#badge").equals("Agrees with Slurm on 1 of 2 starts, 50% within five minutes"));
        clickOn("#badge").clickOn(lookup("#differences").lookup("3").<Node>query());
        assertThat(text("#inspector-title")).isEqualTo("Job 3");
        assertThat(text("#first-job")).startsWith("The first decision that differs is job 3");
    }

    @Test
    void aChartIsCopiedAndSavedAtTwiceItsSize() throws IOException {
        chooseFromMenu(on(shape(0)), "Copy the picture");
        Image copied = WaitForAsyncUtils.waitForAsyncFx(
                10_000, () -> Clipboard.getSystemClipboard().getImage());
        Pictures.write(copied, folder.resolve("chart.png"));
        BufferedImage saved = ImageIO.read(folder.resolve("chart.png").toFile());
        Rect bar = shape(0).rect();
        assertThat((double) saved.getWidth())
                .isCloseTo(2 * lookup("#gantt").query().getLayoutBounds().getWidth(), within(4.0));
        assertThat(saved.getRGB((int) (2 * bar.right() - 12), (int) (2 * bar.y() + 12)))
                .isNotEqualTo(saved.getRGB(4, 4));
    }
}

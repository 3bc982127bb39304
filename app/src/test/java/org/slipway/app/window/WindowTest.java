package org.slipway.app.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.stage.Stage;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slipway.model.engine.Plan;
import org.slipway.model.engine.Simulator;
import org.slipway.model.format.Inputs;
import org.slipway.model.policy.Preset;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Edit;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Mark;
import org.slipway.views.drawing.Selection;
import org.slipway.views.drawing.gantt.GanttLayout;
import org.slipway.views.drawing.gantt.Shape;
import org.slipway.views.drawing.gantt.TimeSpan;
import org.slipway.views.drawing.machine.Block;
import org.slipway.views.gantt.GanttCanvas;
import org.slipway.views.machine.MachineView;
import org.slipway.views.queue.QueueRow;
import org.slipway.views.workspace.Workspace;
import org.testfx.framework.junit5.ApplicationTest;
import org.testfx.util.WaitForAsyncUtils;

/** Drives the real window with the mouse and the keyboard. */
class WindowTest extends ApplicationTest {
    private static final int GALAXY = 3;

    @TempDir
    static Path folder;

    private MainWindow window;
    private Workspace workspace;
    private Stage stage;

    @Override
    public void start(Stage unused) {
        stage = new Stage();
        window = MainWindow.show(stage, new RecentFiles(folder.resolve("recent.txt")));
        workspace = window.workspace();
    }

    @Override
    public void stop() {
        stage.close();
    }

    @BeforeEach
    void settle() {
        until(() ->
                workspace.result().get().scenario().equals(workspace.scenario().get())
                        && workspace.moment().at() == workspace.playhead().get()
                        && workspace.result().get().baseline() != null);
    }

    private void until(Callable<Boolean> condition) {
        WaitForAsyncUtils.waitForFxEvents();
        try {
            WaitForAsyncUtils.waitFor(
                    60,
                    TimeUnit.SECONDS,
                    () -> WaitForAsyncUtils.asyncFx(condition).get());
        } catch (TimeoutException e) {
            throw new AssertionError("the window never got there", e);
        }
        // The views repaint in the next pulse; laying out now has the same effect.
        interact(() -> stage.getScene().getRoot().layout());
    }

    private GanttLayout chart() {
        return lookup("#gantt").queryAs(GanttCanvas.class).shownLayout();
    }

    private List<Block> grid() {
        return lookup("#machine").queryAs(MachineView.class).blocks();
    }

    private String text(String id) {
        return lookup(id).queryLabeled().getText();
    }

    private Shape shape(int job) {
        return chart().figures().shapes().stream()
                .filter(shape -> shape.job() == job)
                .findFirst()
                .orElseThrow();
    }

    private Point2D inChart(double x, double y) {
        return lookup("#gantt").query().localToScreen(x, y);
    }

    private Point2D on(Shape shape) {
        return inChart(shape.rect().x() + shape.rect().width() / 2, shape.rect().y() + 4);
    }

    private Point2D along(String slider, double share) {
        Node track = lookup(slider).query().lookup(".track");
        return track.localToScreen(
                track.getLayoutBounds().getWidth() * share,
                track.getLayoutBounds().getHeight() / 2);
    }

    /** The promises in the chart, as the plan that the engine makes of the same edits has them. */
    private void assertShowsThePlanOf(Edit... edits) {
        long at = workspace.playhead().get();
        Plan plan = new Simulator(Inputs.open("sample:backfill").scenario().withAll(List.of(edits)))
                .runUntil(at)
                .planAt(at);
        assertThat(chart().figures().shapes().stream()
                        .filter(shape -> shape.mark() == Mark.PROMISED)
                        .map(shape ->
                                shape.job() + "@" + Math.round(shape.rect().x()))
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(plan.promises()
                        .map(slot ->
                                slot.job() + "@" + Math.round(chart().scale().x(slot.start())))
                        .toList());
        assertThat(grid().stream()
                        .map(Block::holder)
                        .filter(Selection::hasJob)
                        .map(Selection::job)
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(
                        plan.underWay().map(Plan.Slot::job).toList());
    }

    @Test
    void withThePlayheadAdvancedTheWindowAndThePresetChangeChartGridAndMetrics() {
        long begin = workspace.playhead().get();
        clickOn(inChart(chart().scale().x(begin + 70 * Times.MINUTE), 20));
        settle();
        assertThat(workspace.playhead().get() - begin).isCloseTo(70 * Times.MINUTE, within(3 * Times.MINUTE));
        assertShowsThePlanOf();
        assertThat(shape(GALAXY).mark()).isEqualTo(Mark.PROMISED);
        List<Block> gridBefore = grid();
        String waitBefore = text("#metric-meanWait");

        drag(lookup("#slider-backfill-window").query().lookup(".thumb"))
                .moveTo(along("#slider-backfill-window", 0.167));
        settle();
        assertThat(edits()).as("re-planned before the button is released").containsExactly("Backfill window: 2h");
        assertShowsThePlanOf(new Edit.Change(Settings.WINDOW.is(2 * Times.HOUR)));
        release(MouseButton.PRIMARY);
        assertThat(shape(GALAXY).mark()).isEqualTo(Mark.FORECAST);
        assertThat(grid()).isNotEqualTo(gridBefore);
        assertThat(text("#metric-meanWait")).isNotEqualTo(waitBefore);
        assertThat(text("#change-meanWait")).matches("[+-]\\d.*");

        clickOn("#undo");
        settle();
        assertThat(grid()).isEqualTo(gridBefore);
        assertThat(text("#metric-meanWait")).isEqualTo(waitBefore);

        clickOn("#preset").clickOn("fcfs");
        settle();
        assertShowsThePlanOf(new Edit.UsePreset(Preset.FCFS));
        assertThat(grid()).isNotEqualTo(gridBefore);
        assertThat(text("#change-meanWait")).startsWith("+");
    }

    @Test
    void editsByContextMenuArePlannedAndUndone() {
        chooseFromMenu(on(shape(GALAXY)), "Hold job 104");
        settle();
        assertShowsThePlanOf(new Edit.Hold("104", true));
        assertThat(text("#inspector-state")).isEqualTo("Held");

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
        clickOn("Queue").clickOn(on(shape(GALAXY)));
        assertThat(text("#inspector-title")).isEqualTo("Job 104 galaxy");
        assertThat(lookup("#queue")
                        .<QueueRow>queryTableView()
                        .getSelectionModel()
                        .getSelectedItem()
                        .id())
                .isEqualTo("104");
        clickOn("#filter").write("ocean").clickOn(lookup("#queue").lookup("101").<Node>query());
        assertThat(text("#inspector-title")).isEqualTo("Job 101 ocean");
        clickOn("#machine");
        assertThat(text("#inspector-title")).isEqualTo("Job 102 protein");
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
        clickOn("#open-bluegene");
        until(() -> workspace.moment().cluster().size() == 80);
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
            interact(() -> window.documents().open(List.of(file.toString())));
            until(() -> text("#problem").startsWith(file.toString()));
            assertThat(text("#problem")).contains(cause);
            assertThat(grid()).hasSize(80);
        });
    }

    @Test
    void savedEditsComeBackAndUnsavedOnesAreNotLostInSilence() {
        Path file = folder.resolve("work.json");
        clickOn("#value-backfill");
        clickOn("#open-campus").clickOn("Cancel");
        assertThat(stage.getTitle()).startsWith("sample:backfill (edited)");
        interact(() -> window.documents().saveTo(file, () -> {}));
        until(() -> stage.getTitle().startsWith("work.json –"));
        clickOn("#open-bluegene");
        until(() -> workspace.moment().cluster().size() == 80);
        clickOn("Samples and files").clickOn("work.json");
        until(() -> workspace.moment().cluster().size() == 24);
        assertThat(edits()).containsExactly("Backfill: off");
    }

    @Test
    void aLongRunCanBeCancelledAndTakenUpAgain() {
        interact(() -> window.documents().open(List.of("sample:campus")));
        until(() -> workspace.moment().cluster().size() == 500);
        interact(() -> workspace.apply(new Edit.Change(Settings.LOAD.is(150L))));
        until(() -> lookup("#cancel-work").query().isVisible());
        clickOn("#cancel-work");
        assertThat(text("#activity")).startsWith("Stopped");
        clickOn("#resume-work");
        until(() -> text("#activity").startsWith("Running"));
    }

    private List<String> edits() {
        return workspace.scenario().get().edits().stream()
                .map(edit -> edit.describe(TimeBase.CALENDAR))
                .toList();
    }

    @Test
    void theBadgeCountsAgreeingStartsAndAClickListsTheOthers() throws IOException {
        assertThat(lookup("#badge").query().isVisible()).isFalse();
        Path file = Files.writeString(folder.resolve("estimates.json"), """
   {"slipway": 1, "nodes": [{"names": "a"}], "schedulerVersion": "24.11.5", "estimates": {"2": "+1h", "3": "+5h"},
    "jobs": [{"id": 1, "limit": "1h", "running": {"on": "a"}}, {"id": 2, "limit": "1h"}, {"id": 3, "limit": "1h"}]}""");
        interact(() -> window.documents().open(List.of(file.toString())));
        until(() -> text("#badge").equals("Agrees with Slurm on 1 of 2 starts"));
        clickOn("#badge").clickOn(lookup("#differences").lookup("3").<Node>query());
        assertThat(text("#inspector-title")).isEqualTo("Job 3");
    }
}

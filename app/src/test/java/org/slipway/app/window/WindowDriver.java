package org.slipway.app.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javafx.geometry.Point2D;
import javafx.scene.Scene;
import javafx.scene.input.KeyCode;
import javafx.stage.Stage;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.slipway.model.io.Inputs;
import org.slipway.model.scenario.Edit;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Simulator;
import org.slipway.model.time.TimeBase;
import org.slipway.views.drawing.Mark;
import org.slipway.views.drawing.Selection;
import org.slipway.views.drawing.gantt.GanttLayout;
import org.slipway.views.drawing.gantt.Shape;
import org.slipway.views.drawing.machine.Solid;
import org.slipway.views.gantt.GanttCanvas;
import org.slipway.views.machine.MachineView;
import org.slipway.views.policy.PolicyPanel;
import org.slipway.views.theme.Pictures;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Workspace;
import org.testfx.api.FxRobot;
import org.testfx.framework.junit5.ApplicationTest;
import org.testfx.util.WaitForAsyncUtils;

/** Drives the real window with the mouse and the keyboard. */
abstract class WindowDriver extends ApplicationTest {
    @TempDir
    Path folder;

    MainWindow window;
    Workspace workspace;
    Stage stage;

    @Override
    public void start(Stage unused) {
        // A laptop's window has less to paint than the usual one, and less room to hide a fault.
        assertThatNoException()
                .isThrownBy(() -> Files.writeString(folder.resolve("window.properties"), "width=1366\nheight=768\n"));
        stage = new Stage();
        window = MainWindow.show(stage, new RecentFiles(folder.resolve("recent.txt")));
        workspace = window.workspace();
        stage.getScene().getRoot().setOpacity(rasterised() ? 1 : 0);
    }

    /** A clear window is styled, laid out, drawn and clicked as any other, but its pixels cost nothing. */
    boolean rasterised() {
        return false;
    }

    @Override
    public void stop() {
        stage.close();
    }

    @BeforeEach
    void fillThePolicyPanel() {
        interactNoWait(() -> lookup(".policy").queryAs(PolicyPanel.class).reveal(""));
        settle();
    }

    /** The keys arrive one by one, but only the last is awaited. */
    @Override
    public FxRobot write(String text) {
        Scene scene = targetWindow().getScene();
        text.codePoints()
                .forEach(key ->
                        robotContext().getBaseRobot().typeKeyboard(scene, KeyCode.UNDEFINED, Character.toString(key)));
        WaitForAsyncUtils.waitForFxEvents();
        return this;
    }

    void settle() {
        until(() ->
                workspace.result().get().scenario().equals(workspace.scenario().get())
                        && workspace.moment().at() == workspace.playhead().get()
                        && workspace.result().get().metrics() != null
                        && workspace.result().get().baseline() != null);
    }

    void until(Callable<Boolean> condition) {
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
        interactNoWait(() -> stage.getScene().getRoot().layout());
    }

    void open(String location, int nodes) {
        interactNoWait(() -> window.documents().open(List.of(location)));
        until(() -> workspace.moment().cluster().size() == nodes);
        settle();
    }

    void resize(double width, double height) {
        interact(() -> {
            stage.setMinWidth(0);
            stage.setMinHeight(0);
            stage.setWidth(width);
            stage.setHeight(height);
        });
    }

    BufferedImage picture() {
        return Pictures.buffered(
                WaitForAsyncUtils.waitForAsyncFx(10_000, () -> stage.getScene().snapshot(null)));
    }

    void go(Page page) {
        interactNoWait(() -> workspace.navigation().go(page));
        settle();
    }

    GanttLayout chart() {
        return lookup("#gantt").queryAs(GanttCanvas.class).shownLayout();
    }

    List<Solid> grid() {
        return lookup("#machine").queryAs(MachineView.class).solids();
    }

    String text(String id) {
        return lookup(id).queryLabeled().getText();
    }

    Shape shape(int job) {
        return chart().figures().shapes().stream()
                .filter(shape -> shape.job() == job)
                .findFirst()
                .orElseThrow();
    }

    Point2D inChart(double x, double y) {
        return lookup("#gantt").query().localToScreen(x, y);
    }

    Point2D on(Shape shape) {
        return inChart(shape.rect().x() + shape.rect().width() / 2, shape.rect().y() + 4);
    }

    /** The promises in the chart, as the plan that the engine makes of the same edits has them. */
    void assertShowsThePlanOf(Edit... edits) {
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
                        .map(Solid::holder)
                        .filter(Selection::hasJob)
                        .map(Selection::job)
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(
                        plan.underWay().map(Plan.Slot::job).toList());
    }

    List<String> edits() {
        return workspace.scenario().get().edits().stream()
                .map(edit -> edit.describe(TimeBase.CALENDAR))
                .toList();
    }
}

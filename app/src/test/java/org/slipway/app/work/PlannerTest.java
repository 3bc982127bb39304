package org.slipway.app.work;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.slipway.model.explain.slips.RunSlips;
import org.slipway.model.io.Inputs;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.study.Comparison;
import org.slipway.model.study.Trials;
import org.slipway.views.drawing.Site;
import org.slipway.views.gantt.GanttModel;
import org.slipway.views.workspace.Insights;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Result;
import org.slipway.views.workspace.Workspace;

/** Counts the runs that the window makes. The test's own thread stands for the UI thread. */
class PlannerTest {
    private final RunCache runs = new RunCache();
    private final BlockingQueue<Runnable> ui = new LinkedBlockingQueue<>();
    private final Input input = Inputs.open("sample:backfill");
    private final Workspace workspace = new Workspace(
            input,
            new Calculation(input.scenario(), new Site(input.snapshot()), runs)
                    .result(input.snapshot().now(), true, null));
    private final Planner planner = new Planner(workspace, runs, new GanttModel(workspace).view()::get, ui::add);

    @AfterEach
    void close() {
        planner.close();
    }

    private void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            requireNonNull(ui.poll(2, TimeUnit.MINUTES), "the planner has stopped")
                    .run();
        }
    }

    private Result settled() throws InterruptedException {
        await(() ->
                workspace.result().get().scenario().equals(workspace.scenario().get())
                        && workspace.result().get().metrics() != null
                        && workspace.result().get().baseline() != null);
        return workspace.result().get();
    }

    @Test
    void undoRedoAndCompareMakeNoRun() throws InterruptedException {
        Run baseline = settled().moment().run();
        workspace.scenarios().apply(new JobEdit.Hold("104", true));
        Run held = settled().moment().run();
        workspace.scenarios().undo();
        assertThat(settled().moment().run()).isSameAs(baseline);
        workspace.scenarios().redo();
        Scenario scenario = settled().scenario();
        Comparison comparison =
                Comparison.of(scenario.baseline(), scenario, Past.NONE, Trials.onAllCores(share -> {}, runs));
        assertThat(comparison.before().run()).isSameAs(baseline);
        assertThat(comparison.after().run()).isSameAs(held);
        assertThat(runs.made()).isEqualTo(2);
    }

    @Test
    void slipsAndIdleTimeShareARunWhichIsThePlannersAfterAnEdit() throws InterruptedException {
        Insights insights = workspace.insights();
        settled();
        workspace.navigation().go(Page.SLIPPAGE);
        await(() -> insights.slippage().get().isPresent());
        workspace.navigation().go(Page.IDLE);
        await(() -> insights.idle().get().isPresent());
        assertThat(runs.made()).isEqualTo(2);
        workspace.scenarios().apply(new JobEdit.Hold("104", true));
        settled();
        await(() -> insights.idle().get().isPresent());
        workspace.navigation().go(Page.SLIPPAGE);
        await(() -> insights.slippage().get().isPresent());
        assertThat(insights.slippage().get().orElseThrow().history())
                .isEqualTo(RunSlips.of(workspace.scenario().get()));
        assertThat(runs.made()).isEqualTo(3);
    }
}

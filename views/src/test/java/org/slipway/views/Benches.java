package org.slipway.views;

import java.util.List;
import org.slipway.model.io.Inputs;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Simulator;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Site;
import org.slipway.views.drawing.gantt.RunSummary;
import org.slipway.views.workspace.Result;
import org.slipway.views.workspace.Workspace;

/** Workspaces for tests, planned on the calling thread and with no window. */
public final class Benches {
    private Benches() {}

    public static Workspace open(String sample) {
        return open(Inputs.open("sample:" + sample));
    }

    public static Workspace open(Input input) {
        Site site = new Site(input.snapshot());
        Workspace workspace = new Workspace(
                input, result(input.scenario(), site, input.snapshot().now()));
        Workspace.onChange(
                () -> workspace.show(result(
                        workspace.scenario().get(), site, workspace.playhead().get())),
                workspace.scenario(),
                workspace.playhead());
        return workspace;
    }

    private static Result result(Scenario scenario, Site site, long at) {
        Run run = new Simulator(scenario).runUntil(site.small() ? Times.FOREVER : at + 2 * Times.HOUR);
        return new Result(scenario, new Moment(site, run, run.planAt(at)), new RunSummary(run), null, null, 0);
    }

    public static List<String> edits(Workspace workspace) {
        return workspace.scenario().get().edits().stream()
                .map(edit -> edit.describe(TimeBase.CALENDAR))
                .toList();
    }
}

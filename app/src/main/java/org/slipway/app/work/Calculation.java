package org.slipway.app.work;

import org.jspecify.annotations.Nullable;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Simulator;
import org.slipway.model.study.Metrics;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Site;
import org.slipway.views.drawing.gantt.RunSummary;
import org.slipway.views.workspace.Result;

/** One scenario being worked out, a slice of time at a time. It belongs to one thread at a time. */
public final class Calculation {
    private static final long NANOS_PER_MILLI = 1_000_000;

    private final Scenario scenario;
    private final Site site;
    private final Simulator simulator;
    private final long firstPassMillis;
    private Run run;
    private RunSummary summary;
    private @Nullable Plan plan;
    private long planMillis;
    private @Nullable Metrics metrics;

    /** Runs the first pass. */
    public Calculation(Scenario scenario, Site site) {
        this.scenario = scenario;
        this.site = site.fitting(scenario.edited().cluster());
        long began = System.nanoTime();
        simulator = new Simulator(scenario);
        firstPassMillis = (System.nanoTime() - began) / NANOS_PER_MILLI;
        run = simulator.run();
        summary = new RunSummary(run);
    }

    Scenario scenario() {
        return scenario;
    }

    Site site() {
        return site;
    }

    boolean reached(long time) {
        return simulator.reached() >= time;
    }

    double progress() {
        return simulator.progress();
    }

    /** Runs towards a time for about so long. The clock decides only where it pauses, never what it finds. */
    void advance(long until, long millis) {
        long deadline = System.nanoTime() + millis * NANOS_PER_MILLI;
        while (!reached(until) && System.nanoTime() < deadline) {
            simulator.step();
        }
    }

    /** Absent until the run is over. */
    @Nullable
    Metrics metrics() {
        if (metrics == null && simulator.finished()) {
            metrics = Metrics.of(simulator.run());
        }
        return metrics;
    }

    /** What can be shown at a time that the run has reached. A {@code fresh} one has all of the run so far. */
    public Result result(long playhead, boolean fresh, @Nullable Metrics baseline) {
        if (run.reached() < playhead || ((fresh || simulator.finished()) && run.reached() < simulator.reached())) {
            run = simulator.run();
            summary = new RunSummary(run);
        }
        if (plan == null || plan.at() != playhead) {
            long began = System.nanoTime();
            plan = run.planAt(playhead);
            planMillis = playhead == run.begin() ? firstPassMillis : (System.nanoTime() - began) / NANOS_PER_MILLI;
        }
        return new Result(scenario, new Moment(site, run, plan), summary, metrics(), baseline, planMillis);
    }
}

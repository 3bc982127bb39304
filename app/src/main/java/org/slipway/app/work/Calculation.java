package org.slipway.app.work;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.sim.SharedRun;
import org.slipway.model.study.FirstHours;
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
    private final SharedRun shared;
    private final long firstPassMillis;
    private Run run;
    private RunSummary summary;
    private @Nullable Plan plan;
    private long planMillis;
    private @Nullable Metrics metrics;
    private @Nullable Metrics early;

    /** Runs the first pass, unless the cache has the scenario. */
    public Calculation(Scenario scenario, Site site, RunCache runs) {
        this(scenario, site, () -> runs.of(scenario), 0);
    }

    /** {@code knownMillis} is what the first pass took if it was made earlier, or else 0. */
    Calculation(Scenario scenario, Site site, Supplier<SharedRun> source, long knownMillis) {
        this.scenario = scenario;
        this.site = site.fitting(scenario.edited().cluster());
        long began = System.nanoTime();
        shared = source.get();
        firstPassMillis = Math.max(knownMillis, (System.nanoTime() - began) / NANOS_PER_MILLI);
        run = shared.run();
        summary = new RunSummary(run);
    }

    Scenario scenario() {
        return scenario;
    }

    Site site() {
        return site;
    }

    boolean reached(long time) {
        return shared.reached() >= time;
    }

    double progress() {
        return shared.progress();
    }

    /** Runs towards a time for about so long. The clock decides only where it pauses, never what it finds. */
    void advance(long until, long millis) {
        long deadline = System.nanoTime() + millis * NANOS_PER_MILLI;
        shared.advance(until, () -> System.nanoTime() < deadline);
    }

    /** Absent until the run is over. */
    @Nullable
    Metrics metrics() {
        if (metrics == null && shared.finished()) {
            metrics = Metrics.of(shared.run());
        }
        return metrics;
    }

    /** Those of the first hours. Absent until the run is over, since the whole says how many those are. */
    @Nullable
    Metrics early() {
        if (early == null && shared.finished()) {
            early = until(FirstHours.end(shared.run()));
        }
        return early;
    }

    /** Those up to a time that the run has reached. */
    Metrics until(long time) {
        return FirstHours.of(shared.run(), time);
    }

    /** What can be shown at a time that the run has reached. A {@code fresh} one has all of the run so far. */
    public Result result(long playhead, boolean fresh, @Nullable Metrics baseline) {
        if (run.reached() < playhead || ((fresh || shared.finished()) && run.reached() < shared.reached())) {
            run = shared.run();
            summary = new RunSummary(run);
        }
        if (plan == null || plan.at() != playhead) {
            long began = System.nanoTime();
            plan = run.planAt(playhead);
            planMillis = playhead == run.begin() ? firstPassMillis : (System.nanoTime() - began) / NANOS_PER_MILLI;
        }
        return new Result(
                scenario,
                new Moment(site, run, plan),
                summary,
                run.finished() ? metrics() : null,
                baseline,
                planMillis);
    }
}

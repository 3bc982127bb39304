package org.slipway.app.work;

import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.slipway.model.explain.idle.IdleMeter;
import org.slipway.model.explain.idle.IdleTime;
import org.slipway.model.explain.slips.RunSlips;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.WatchedRun;
import org.slipway.model.sim.Watcher;
import org.slipway.views.drawing.history.Slippage;

/** A run that is being followed to its end for an analysis, a slice of time at a time. */
final class Following<T> implements Sliced<T> {
    private static final long SLICE_NANOS = 25_000_000;

    /** About 100 MB of staircases. */
    private static final long MOST_TREADS = 1_000_000;

    private final WatchedRun run;
    private final Watcher watcher;
    private final BooleanSupplier full;
    private final Supplier<T> answer;

    private Following(WatchedRun run, Watcher watcher, BooleanSupplier full, Supplier<T> answer) {
        this.run = run;
        this.watcher = watcher;
        this.full = full;
        this.answer = answer;
    }

    static Following<Slippage> slips(Scenario scenario) {
        WatchedRun run = new WatchedRun(scenario);
        RunSlips slips = new RunSlips(run, true);
        return new Following<>(
                run,
                slips,
                () -> slips.treads() > MOST_TREADS,
                () -> Slippage.ofRun(slips.history(), run.snapshot().cluster(), !run.finished()));
    }

    static Following<IdleTime> idle(Scenario scenario) {
        WatchedRun run = new WatchedRun(scenario);
        IdleMeter meter = new IdleMeter(run);
        return new Following<>(run, meter, () -> false, meter::result);
    }

    @Override
    public Optional<T> advance() {
        long deadline = System.nanoTime() + SLICE_NANOS;
        while (!run.finished() && !full.getAsBoolean()) {
            if (System.nanoTime() > deadline) {
                return Optional.empty();
            }
            run.step(watcher);
        }
        return Optional.of(answer.get());
    }

    @Override
    public double progress() {
        return run.progress();
    }
}

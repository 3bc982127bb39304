package org.slipway.app.work;

import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.slipway.model.explain.idle.IdleMeter;
import org.slipway.model.explain.idle.IdleTime;
import org.slipway.model.explain.slips.RunSlips;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.Simulator;
import org.slipway.views.drawing.history.Slippage;

/** A run that is being followed to its end for an analysis, a slice of time at a time. */
final class Following<T> implements Sliced<T> {
    private static final long SLICE_NANOS = 25_000_000;

    /** About 100 MB of staircases. */
    private static final long MOST_TREADS = 1_000_000;

    private final Simulator run;
    private final BooleanSupplier full;
    private final Supplier<T> answer;

    private Following(Simulator run, BooleanSupplier full, Supplier<T> answer) {
        this.run = run;

        this.full = full;
        this.answer = answer;
    }

    static Following<Slippage> slips(Scenario scenario) {
        Simulator run = new Simulator(scenario, List.of(subject -> new RunSlips(subject, true)));
        RunSlips slips = run.watcher(RunSlips.class).orElseThrow();
        return new Following<>(
                run,
                () -> slips.treads() > MOST_TREADS,
                () -> Slippage.ofRun(slips.history(), scenario.edited().cluster(), !run.finished()));
    }

    static Following<IdleTime> idle(Scenario scenario) {
        Simulator run = new Simulator(scenario, List.of(IdleMeter::new));
        return new Following<>(run, () -> false, run.watcher(IdleMeter.class).orElseThrow()::result);
    }

    @Override
    public Optional<T> advance() {
        long deadline = System.nanoTime() + SLICE_NANOS;
        while (!run.finished() && !full.getAsBoolean()) {
            if (System.nanoTime() > deadline) {
                return Optional.empty();
            }
            run.step();
        }
        return Optional.of(answer.get());
    }

    @Override
    public double progress() {
        return run.progress();
    }
}

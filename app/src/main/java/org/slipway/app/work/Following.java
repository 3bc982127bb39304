package org.slipway.app.work;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.slipway.model.explain.idle.IdleMeter;
import org.slipway.model.explain.idle.IdleTime;
import org.slipway.model.explain.slips.RunSlips;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.RunCache;
import org.slipway.model.sim.SharedRun;
import org.slipway.model.sim.Watcher;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.history.Slippage;

/** A run that is being followed to its end for an analysis, a slice of time at a time. Slips and idle time share it. */
final class Following<W extends Watcher, T> implements Sliced<T> {
    private static final long SLICE_NANOS = 25_000_000;
    private static final long MOST_SLIP_BYTES = 100_000_000;

    /** Watching takes every pass further down the queue, which is most of its cost. So whoever wants one gets both. */
    static final List<Watcher.Maker> WATCHERS =
            List.of(run -> new RunSlips(run, true, MOST_SLIP_BYTES), IdleMeter::new);

    private final SharedRun run;
    private final W watcher;
    private final Function<W, T> answer;

    private Following(RunCache runs, Scenario scenario, Class<W> type, Function<W, T> answer) {
        run = runs.watchedBy(type, scenario, WATCHERS);
        watcher = run.watcher(type).orElseThrow();
        this.answer = answer;
    }

    static Sliced<Slippage> slips(RunCache runs, Scenario scenario) {
        return new Following<>(
                runs,
                scenario,
                RunSlips.class,
                slips -> Slippage.ofRun(slips.history(), scenario.edited().cluster(), !slips.over()));
    }

    static Sliced<IdleTime> idle(RunCache runs, Scenario scenario) {
        return new Following<>(runs, scenario, IdleMeter.class, IdleMeter::result);
    }

    @Override
    public Optional<T> advance() {
        return run.exclusively(() -> {
            long deadline = System.nanoTime() + SLICE_NANOS;
            run.advance(Times.FOREVER, () -> !watcher.full() && System.nanoTime() < deadline);
            return run.finished() || watcher.full() ? Optional.of(answer.apply(watcher)) : Optional.empty();
        });
    }

    @Override
    public double progress() {
        return run.progress();
    }
}

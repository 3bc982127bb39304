package org.slipway.model.sim;

import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.slipway.model.time.Times;

/** A run that any thread may take further or look at. What one has made, the others need not make again. */
public final class SharedRun {
    private final Simulator simulator;
    private volatile long reached;
    private volatile double progress;
    private volatile long bytes;

    /** What cut a step short, after which the state is not to be trusted. */
    private volatile @Nullable Throwable failure;

    private @Nullable Run latest;

    SharedRun(Simulator simulator) {
        this.simulator = simulator;
        publish();
    }

    private void publish() {
        progress = simulator.progress();
        bytes = simulator.bytes();
        reached = simulator.reached();
    }

    /** As {@link Simulator#reached}. */
    public long reached() {
        return reached;
    }

    public boolean finished() {
        return reached == Times.FOREVER;
    }

    /** The share of the tasks that have started. */
    public double progress() {
        return progress;
    }

    long bytes() {
        return bytes;
    }

    boolean failed() {
        return failure != null;
    }

    /** Runs towards a time for as long as a test passes. Other threads wait meanwhile, so it should not be long. */
    public void advance(long until, BooleanSupplier goOn) {
        exclusively(() -> {
            while (simulator.reached() < until && goOn.getAsBoolean()) {
                step();
            }
            publish();
            return reached;
        });
    }

    private void step() {
        try {
            simulator.step();
        } catch (RuntimeException | Error e) {
            failure = e;
            throw e;
        }
    }

    /** The run as far as anyone has taken it. */
    public Run run() {
        return exclusively(() -> {
            if (latest == null || latest.reached() < simulator.reached()) {
                latest = simulator.run();
            }
            return latest;
        });
    }

    /** The run at least as far as a time. */
    public Run runUntil(long time) {
        advance(time, () -> true);
        return run();
    }

    /** While another thread may take the run further, a watcher is to be read {@link #exclusively}. */
    public <W extends Watcher> Optional<W> watcher(Class<W> type) {
        return simulator.watcher(type);
    }

    /** Does some work between two steps of the run. */
    public <T> T exclusively(Supplier<T> work) {
        return simulator.exclusively(() -> {
            if (failure != null) {
                throw ExceptionUtils.<RuntimeException>asRuntimeException(failure);
            }
            return work.get();
        });
    }
}

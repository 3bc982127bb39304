package org.slipway.app.work;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slipway.model.study.Metrics;
import org.slipway.views.workspace.Interim;

/**
 * Takes through their first hours, on a second thread, runs that the planner has left for a newer scenario. A dragged slider
 * leaves every run that is longer than a frame, so without this no metric would move until it stopped.
 */
final class Overtaken implements AutoCloseable {
    /** Later than this, the figures say nothing of where the slider is. */
    private static final long PATIENCE_MILLIS = 1500;

    private record Left(Calculation calculation, Metrics baseline) {}

    private final ExecutorService thread = Background.thread("overtaken");
    private final AtomicReference<@Nullable Left> newest = new AtomicReference<>();
    private final Consumer<Interim> done;

    Overtaken(Consumer<Interim> done) {
        this.done = done;
    }

    /** Takes a calculation over for good, as far as the baseline's figures go. It replaces one that has not been begun. */
    void finish(Calculation calculation, Metrics baseline) {
        if (newest.getAndSet(new Left(calculation, baseline)) == null) {
            thread.execute(this::finishNewest);
        }
    }

    /** The scenario on show has its own metrics, so one that still waits here is of no use. */
    void drop() {
        newest.set(null);
    }

    private void finishNewest() {
        Left left = newest.getAndSet(null);
        if (left == null) {
            return;
        }
        Calculation calculation = left.calculation();
        long until = left.baseline().until();
        try {
            // In slices, since the slider may come back to this run.
            for (long spent = 0;
                    spent < PATIENCE_MILLIS && !calculation.reached(until);
                    spent += Planner.SLICE_MILLIS) {
                calculation.advance(until, Planner.SLICE_MILLIS);
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            // The planner reports it if the user returns to this scenario.
            return;
        }
        if (calculation.reached(until)) {
            done.accept(new Interim(calculation.scenario(), calculation.until(until), left.baseline()));
        }
    }

    @Override
    public void close() {
        drop();
        thread.shutdown();
    }
}

package org.slipway.app.work;

import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slipway.model.study.Metrics;
import org.slipway.views.workspace.Interim;

/**
 * Takes through their first hours, on the spare cores, runs that the planner has left for a newer scenario. A dragged slider leaves every run
 * that is longer than a frame, so without this no metric would move until it stopped.
 */
final class Overtaken implements AutoCloseable {
    /** Later than this, the figures say nothing of where the slider is. */
    private static final long PATIENCE_MILLIS = 1500;

    /** Runs that began together would end together, and only the last would be seen. */
    private static final long STAGGER_NANOS = 100_000_000;

    private record Left(long number, Calculation calculation, Metrics baseline) {}

    private final ExecutorService threads;
    private final Consumer<Interim> done;

    private @Nullable Left newest;
    private int idle;
    private long lastBegun = System.nanoTime() - STAGGER_NANOS;
    private long taken;
    private long reported;

    /** The window and the planner keep a core each. */
    Overtaken(Consumer<Interim> done) {
        this(Math.max(1, Math.min(4, Runtime.getRuntime().availableProcessors() - 2)), done);
    }

    Overtaken(int count, Consumer<Interim> done) {
        threads = Background.threads("overtaken", count);
        idle = count;
        this.done = done;
    }

    /** Takes a calculation over for good, as far as the baseline's figures go. It replaces one that has not been begun. */
    synchronized void finish(Calculation calculation, Metrics baseline) {
        newest = new Left(++taken, calculation, baseline);
        if (idle > 0 && System.nanoTime() - lastBegun >= STAGGER_NANOS) {
            idle--;
            lastBegun = System.nanoTime();
            threads.execute(this::work);
        }
    }

    /** The scenario on show has its own metrics, so one that still waits here is of no use. */
    synchronized void drop() {
        newest = null;
    }

    private void work() {
        for (Left left = next(); left != null; left = next()) {
            runOn(left);
        }
    }

    private synchronized @Nullable Left next() {
        Left left = newest;
        newest = null;
        idle += left == null ? 1 : 0;
        return left;
    }

    private void runOn(Left left) {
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
            report(left, calculation.until(until));
        }
    }

    /** Figures never go back to an earlier place of the slider. */
    private synchronized void report(Left left, Metrics metrics) {
        if (left.number() > reported) {
            reported = left.number();
            done.accept(new Interim(left.calculation().scenario(), metrics, left.baseline()));
        }
    }

    @Override
    public void close() {
        drop();
        threads.shutdown();
    }
}

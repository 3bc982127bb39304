package org.slipway.model.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.sim.SharedRun;
import org.slipway.model.sim.Simulator;
import org.slipway.model.time.Times;

/**
 * Makes many runs side by side. Their results do not depend on the number of threads.
 *
 * @param progress hears the share of a batch that is done, on the caller's thread, and may throw to stop it
 * @param runs has the scenarios that people look at; a draw or a probe is run once, and not kept
 */
public record Trials(int threads, DoubleConsumer progress, RunCache runs) {
    private static final long POLL_MILLIS = 100;

    /** How long another thread may have to wait for a run that it shares. */
    private static final long SLICE_NANOS = 10_000_000;

    public Trials {
        if (threads < 1) {
            throw new BadInputException("at least one thread is needed");
        }
    }

    public Trials(int threads, DoubleConsumer progress) {
        this(threads, progress, new RunCache());
    }

    public static Trials onAllCores(DoubleConsumer progress, RunCache runs) {
        return new Trials(Runtime.getRuntime().availableProcessors(), progress, runs);
    }

    /** A batch of one. */
    <R> R one(Supplier<R> work) {
        return map(List.of(work), Supplier::get).get(0);
    }

    /** In the order of the items. */
    public <T, R> List<R> map(List<T> items, Function<T, R> work) {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            List<Future<R>> futures = items.stream()
                    .map(item -> pool.submit(() -> work.apply(item)))
                    .toList();
            List<R> results = new ArrayList<>();
            while (results.size() < futures.size()) {
                progress.accept((double) results.size() / futures.size());
                await(futures.get(results.size())).ifPresent(results::add);
            }
            return results;
        } finally {
            pool.shutdownNow();
        }
    }

    private static <R> Optional<R> await(Future<R> future) {
        try {
            return Optional.of(future.get(POLL_MILLIS, TimeUnit.MILLISECONDS));
        } catch (TimeoutException e) {
            return Optional.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        }
    }

    /** A scenario's whole run, of which only what nobody has made yet is made. */
    Run shared(Scenario scenario) {
        SharedRun run = runs.of(scenario);
        while (!run.finished()) {
            stopIfAsked();
            long deadline = System.nanoTime() + SLICE_NANOS;
            run.advance(Times.FOREVER, () -> System.nanoTime() < deadline);
        }
        return run.run();
    }

    private static void stopIfAsked() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }

    public static Run finish(Scenario scenario) {
        return advance(new Simulator(scenario), Times.FOREVER);
    }

    /** Gives up when its batch is stopped. */
    static Run advance(Simulator simulator, long until) {
        while (simulator.reached() < until) {
            stopIfAsked();
            simulator.step();
        }
        return simulator.run();
    }

    /** Runs only about as far as it takes some tasks to start. */
    static Run untilStarted(Scenario scenario, int... tasks) {
        Simulator simulator = new Simulator(scenario);
        Run run = simulator.run();
        for (long ahead = Times.HOUR; !run.finished() && anyWaits(run, tasks); ahead += ahead / 2) {
            run = advance(simulator, run.begin() + ahead);
        }
        return run;
    }

    private static boolean anyWaits(Run run, int[] tasks) {
        return IntStream.of(tasks).anyMatch(task -> run.start(task) == Times.NONE);
    }
}

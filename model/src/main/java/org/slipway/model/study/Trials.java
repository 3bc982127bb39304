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
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.Probe;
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
            throw ExceptionUtils.<RuntimeException>asRuntimeException(e.getCause());
        }
    }

    /** A scenario's whole run, of which only what nobody has made yet is made. */
    public Run shared(Scenario scenario) {
        return advance(runs.of(scenario), Times.FOREVER);
    }

    public static Run finish(Scenario scenario) {
        return until(scenario, Times.FOREVER);
    }

    /** A run of its own, which goes no further than a time. */
    static Run until(Scenario scenario, long time) {
        return advance(new RunCache().of(scenario), time);
    }

    /** A whole run that takes from another what happens before a time, until which the two are known to be alike. */
    static Run finish(Scenario scenario, Run earlier, long alikeUntil) {
        return until(scenario, earlier, alikeUntil, Times.FOREVER);
    }

    static Run until(Scenario scenario, Run earlier, long alikeUntil, long time) {
        Simulator own = new Simulator(scenario, earlier, alikeUntil);
        while (own.reached() < time) {
            stopIfAsked();
            own.step();
        }
        return own.run();
    }

    /** Runs until a time, or until some tasks have started for good if that is sooner. */
    static void untilStarted(Probe probe, long time, int... tasks) {
        int settled = 0;
        boolean lasting = !probe.mayRestart();
        do {
            stopIfAsked();
            while (lasting && settled < tasks.length && probe.start(tasks[settled]) != Times.NONE) {
                settled++;
            }
        } while (settled < tasks.length && probe.stepBy(time));
    }

    /** Runs only about as far as it takes some tasks to start. */
    static Probe untilStarted(Scenario scenario, int... tasks) {
        Probe probe = new Probe(scenario);
        IntPredicate waits = task -> probe.start(task) == Times.NONE;
        for (long ahead = Times.HOUR; !probe.finished() && IntStream.of(tasks).anyMatch(waits); ahead += ahead / 2) {
            untilStarted(probe, scenario.edited().now() + ahead, tasks);
        }
        return probe;
    }

    /** Gives up when its batch is stopped. */
    private static Run advance(SharedRun run, long until) {
        while (run.reached() < until) {
            stopIfAsked();
            long deadline = System.nanoTime() + SLICE_NANOS;
            run.advance(until, () -> System.nanoTime() < deadline);
        }
        return run.run();
    }

    private static void stopIfAsked() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }
}

package org.slipway.app.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** What each command costs on ten times the input. It is timed in a warm JVM, whose start would flatter the ratio. */
final class Growth {
    private static final int MOST_TIME = 15;
    private static final int MOST_MEMORY = 12;
    private static final long LEAST_SAMPLE_MILLIS = 20;

    private record Axis(String name, GrowingQueue small, GrowingQueue large) {}

    private record Size(Cost cost, double heap) {}

    private record Row(String command, Size small, Size large) {
        double time() {
            return large.cost().cpu() / small.cost().cpu();
        }

        double memory() {
            return large.heap() / small.heap();
        }
    }

    private static final List<Axis> AXES = List.of(
            new Axis("2,000 jobs, against 200", new GrowingQueue(200, 0, 10, 2), new GrowingQueue(2000, 0, 10, 2)),
            new Axis(
                    "a chain of 5,000, against 500",
                    new GrowingQueue(20, 500, 10, 2),
                    new GrowingQueue(20, 5000, 10, 2)),
            new Axis("1,000 users, against 100", new GrowingQueue(200, 0, 100, 2), new GrowingQueue(200, 0, 1000, 2)),
            new Axis(
                    "200 reservations, against 20",
                    new GrowingQueue(200, 0, 10, 20),
                    new GrowingQueue(200, 0, 10, 200)));

    private static final List<String> COMMANDS = List.of(
            "inspect",
            "plan",
            "steps",
            "why " + GrowingQueue.JOB,
            "doctor",
            "simulate",
            "idle",
            "slips",
            "forecast --runs=1",
            "compare --set=bf_window=720 --runs=0",
            "sweep --vary=bf_window=720",
            "advise --down=n[1-4] --within=6h");

    private Growth() {}

    static void measure(Path file) throws IOException {
        for (Axis axis : AXES) {
            List<Row> rows = new ArrayList<>();
            for (String command : COMMANDS) {
                String[] arguments = Stream.concat(Stream.of(command.split(" ")), Stream.of(file.toString()))
                        .toArray(String[]::new);
                Runnable work = () -> Driver.command(arguments);
                // The large one goes first, and warms the JVM for both.
                axis.large().write(file);
                Size large = size(work);
                axis.small().write(file);
                rows.add(new Row(arguments[0], size(work), large));
            }
            Row slowest = Collections.max(rows, Comparator.comparingDouble(Row::time));
            Row fattest = Collections.max(rows, Comparator.comparingDouble(Row::memory));
            String work = "Each command with " + axis.name();
            Report.atMost(work + ", time (most for " + slowest.command() + ")", slowest.time(), MOST_TIME);
            Report.atMost(work + ", memory (most for " + fattest.command() + ")", fattest.memory(), MOST_MEMORY);
            rows.forEach(row -> Report.note(
                    "%-9s%5.1f times the time, %4.1f the memory: %s, against %s",
                    row.command(),
                    row.time(),
                    row.memory(),
                    row.large().cost(),
                    row.small().cost()));
        }
    }

    private static Size size(Runnable work) {
        double heap = peakHeap(work);
        // The process's clock ticks only a hundred times a second, so short work is repeated.
        long cpu = Driver.processNanos();
        long wall = System.nanoTime();
        int runs = 0;
        do {
            work.run();
            runs++;
        } while (Driver.processNanos() - cpu < 300_000_000);
        return new Size(
                new Cost((Driver.processNanos() - cpu) / 1e9 / runs, (System.nanoTime() - wall) / 1e9 / runs), heap);
    }

    /** The most megabytes that a collection leaves, at ever wider intervals while the work goes on. */
    private static double peakHeap(Runnable work) {
        CompletableFuture<Void> running = CompletableFuture.runAsync(work);
        long peak = 0;
        for (long millis = LEAST_SAMPLE_MILLIS; peak == 0 || !running.isDone(); millis += millis / 2) {
            running.copy()
                    .completeOnTimeout(null, millis, TimeUnit.MILLISECONDS)
                    .join();
            System.gc();
            peak = Math.max(
                    peak,
                    Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
        }
        running.join();
        return peak / Cost.MB;
    }
}

package org.slipway.app.benchmark;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.slipway.app.cli.SlipwayCommand;
import org.slipway.model.api.Study;

/**
 * Times one piece of work in a JVM of its own, on whichever build is on the class path. So it may use only what every
 * release has: the library's {@code Study}, and the command line.
 */
public final class Driver {
    private static final long MOST_WARMING_MILLIS = 45_000;
    private static final long TIMING_NANOS = 4_000_000_000L;

    private Driver() {}

    /** Takes {@code rerun INPUT}, {@code open INPUT} or a command. Prints the mean seconds of CPU and wall time, and the result's hash. */
    public static void main(String[] args) {
        Supplier<Object> work = switch (args[0]) {
            case "rerun" -> rerun(Study.open(args[1]));
            case "open" -> () -> Study.open(args[1]).getClass();
            default -> () -> command(args);
        };
        int result = work.get().toString().hashCode();
        warm(work);
        long cpu = processNanos();
        long wall = System.nanoTime();
        int runs = repeat(work, TIMING_NANOS);
        System.out.println(
                (processNanos() - cpu) / 1e9 / runs + " " + (System.nanoTime() - wall) / 1e9 / runs + " " + result);
    }

    /** Each run has a window that none before it had, so that no cache can answer. */
    private static Supplier<Object> rerun(Study study) {
        AtomicInteger minutes = new AtomicInteger(1440);
        return () -> study.set("bf_window", Integer.toString(minutes.incrementAndGet()))
                .run()
                .jobs();
    }

    static String command(String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = SlipwayCommand.execute(args, new PrintWriter(out), new PrintWriter(err));
        // Status 1 is a finding, and not a failure.
        if (status > 1) {
            throw new IllegalStateException(String.join(" ", args) + ": " + err);
        }
        return out.toString();
    }

    /** Until the compilers are nearly idle, since the process's time includes theirs. */
    private static void warm(Supplier<Object> work) {
        CompilationMXBean compilers = ManagementFactory.getCompilationMXBean();
        boolean compiling = true;
        while (compiling && ManagementFactory.getRuntimeMXBean().getUptime() < MOST_WARMING_MILLIS) {
            long before = compilers.getTotalCompilationTime();
            long began = System.nanoTime();
            repeat(work, TIMING_NANOS);
            compiling = 10 * (compilers.getTotalCompilationTime() - before) > (System.nanoTime() - began) / 1_000_000;
        }
    }

    private static int repeat(Supplier<Object> work, long nanos) {
        int runs = 0;
        for (long end = System.nanoTime() + nanos; System.nanoTime() < end; runs++) {
            work.get();
        }
        return runs;
    }

    static long processNanos() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
    }
}

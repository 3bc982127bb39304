package org.slipway.app.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slipway.model.message.Phrases;
import org.slipway.model.report.Rows;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Simulator;
import org.slipway.model.sim.Watcher;
import org.slipway.model.study.Trials;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Results go to standard output; warnings and progress to standard error. */
@Command
final class Console {
    private static final long PROGRESS_NANOS = 2_000_000_000L;

    @Spec(Spec.Target.MIXEE)
    private @Nullable CommandSpec command;

    PrintWriter out() {
        return requireNonNull(command).commandLine().getOut();
    }

    void warn(String text) {
        out().flush();
        requireNonNull(command).commandLine().getErr().println(Phrases.printable(text));
    }

    /** Runs up to a time. */
    Run run(Simulator simulator, long until) {
        work(() -> simulator.reached() >= until, simulator::step, simulator::progress);
        return simulator.run();
    }

    /** Runs to the end for a watcher. */
    <W extends Watcher> W watch(Scenario scenario, Class<W> type, Function<Watcher.Subject, Watcher> watcher) {
        Simulator simulator = new Simulator(scenario, List.of(watcher));
        work(simulator::finished, simulator::step, simulator::progress);
        return simulator.watcher(type).orElseThrow();
    }

    /** For a study of many runs, with a line now and then if that takes a while. */
    Trials trials() {
        return Trials.onAllCores(progress("running a batch of scenarios"));
    }

    /** Gives a line now and then, if the work takes a while. */
    DoubleConsumer progress(String work) {
        AtomicLong due = new AtomicLong(System.nanoTime() + PROGRESS_NANOS);
        return share -> {
            if (System.nanoTime() > due.get()) {
                due.set(System.nanoTime() + PROGRESS_NANOS);
                int tenths = (int) (10 * share);
                warn(work + ": [" + "#".repeat(tenths) + ".".repeat(10 - tenths) + "] " + (int) (100 * share) + "%");
            }
        };
    }

    /** Takes steps, with a line now and then if that takes a while. */
    private void work(BooleanSupplier done, Runnable step, DoubleSupplier progress) {
        long due = System.nanoTime() + 2 * PROGRESS_NANOS;
        for (int steps = 0; !done.getAsBoolean(); steps++) {
            step.run();
            if (steps % 16 == 0 && System.nanoTime() > due) {
                due = System.nanoTime() + PROGRESS_NANOS;
                warn("simulating: " + (int) (100 * progress.getAsDouble()) + "% of the jobs have started");
            }
        }
    }

    /** A line of a result. */
    void say(String text) {
        out().println(Phrases.printable(text));
    }

    /** Prints rows as a table or CSV, or in JSON under a name. */
    void print(String name, Rows rows, Rows.Format format) throws IOException {
        switch (format) {
            case TABLE -> rows.printTable(out());
            case CSV -> rows.printCsv(out());
            case JSON -> Rows.printJson(Map.of(name, rows), out());
        }
    }
}

package org.slipway.app.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import org.slipway.model.message.Phrases;
import org.slipway.model.report.Rows;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.sim.SharedRun;
import org.slipway.model.sim.Watcher;
import org.slipway.model.study.Trials;
import org.slipway.model.time.Times;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Results go to standard output; warnings and progress to standard error. */
@Command
final class Console {
    private static final long PROGRESS_NANOS = 2_000_000_000L;

    @Spec(Spec.Target.MIXEE)
    private @Nullable CommandSpec command;

    /** The command's own. */
    final RunCache runs = new RunCache();

    PrintWriter out() {
        return requireNonNull(command).commandLine().getOut();
    }

    void warn(String text) {
        out().flush();
        requireNonNull(command).commandLine().getErr().println(Phrases.printable(text));
    }

    /** Runs at least up to a time. */
    Run run(Scenario scenario, long until) {
        Run run = advance(runs.of(scenario), until).run();
        return until == Times.FOREVER ? run : run.asOf(until);
    }

    /** Runs to the end for a watcher. */
    <W extends Watcher> W watch(Scenario scenario, Class<W> type, Watcher.Maker watcher) {
        return advance(runs.watchedBy(type, scenario, List.of(watcher)), Times.FOREVER)
                .watcher(type)
                .orElseThrow();
    }

    /** For a study of many runs, with a line now and then if that takes a while. */
    Trials trials() {
        return Trials.onAllCores(progress("running a batch of scenarios"), runs);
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

    /** Gives a line now and then, if the run takes a while. */
    private SharedRun advance(SharedRun run, long until) {
        for (long nanos = 2 * PROGRESS_NANOS; run.reached() < until; nanos = PROGRESS_NANOS) {
            long due = System.nanoTime() + nanos;
            run.advance(until, () -> System.nanoTime() < due);
            if (run.reached() < until) {
                warn("simulating: " + (int) (100 * run.progress()) + "% of the jobs have started");
            }
        }
        return run;
    }

    /** A line of a result. */
    void say(String text) {
        out().println(Phrases.printable(text));
    }

    /** Prints a table or, if it has no rows, a sentence. */
    void table(Rows rows, String none) {
        if (rows.count() == 0) {
            say(none);
        }
        rows.printTable(out());
    }

    /** Prints rows as a table or CSV, or in JSON under a name. */
    void print(String name, Rows rows, Rows.Format format) throws IOException {
        switch (format) {
            case TABLE -> table(rows, "There is nothing to list.");
            case CSV -> rows.printCsv(out());
            case JSON -> Rows.printJson(Map.of(name, rows), out());
        }
    }
}

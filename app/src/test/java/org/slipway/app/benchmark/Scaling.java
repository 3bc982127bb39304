package org.slipway.app.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.slipway.model.io.Inputs;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Simulator;
import org.slipway.model.study.Metrics;

/** What ten times the input costs. It is timed in a warm JVM, whose start would otherwise flatter the ratio. */
final class Scaling {
    private static final int MOST = 12;

    private record Size(Cost cost, double heap) {
        static Size of(int untimed, int timed, Supplier<?> work) {
            double heap = Cost.heapOf(work);
            return new Size(Cost.warm(untimed, timed, work::get), heap);
        }
    }

    private Scaling() {}

    static void jobs(Path file) throws IOException {
        Supplier<?> simulate = () -> {
            Run run = new Simulator(Inputs.open(file.toString()).scenario()).finish();
            return List.of(run, Metrics.of(run));
        };
        Generated.trace(file, 100_000);
        Size small = Size.of(6, 5, simulate);
        Generated.trace(file, 1_000_000);
        report("A trace of 1,000,000 jobs, against 100,000", small, Size.of(0, 3, simulate));
    }

    /** The jobs grow with the machine, so that both are as full and have as many running. */
    static void nodes(Path file) throws IOException {
        Supplier<?> plan = () -> {
            Run run = new Simulator(Inputs.open(file.toString()).scenario()).run();
            return List.of(run, run.planAt(run.begin()));
        };
        for (Generated.Select select : Generated.Select.values()) {
            Generated.snapshot(file, select, 10_000, 1, 2_000);
            Size small = Size.of(6, 5, plan);
            Generated.snapshot(file, select, 100_000, 10, 2_000);
            report("A snapshot of 100,000 nodes, against 10,000, " + select, small, Size.of(0, 3, plan));
        }
    }

    private static void report(String work, Size small, Size large) {
        Report.atMost(work + ", time", large.cost().cpu() / small.cost().cpu(), MOST);
        Report.note("%s, against %s", large.cost(), small.cost());
        Report.atMost(work + ", memory", large.heap() / small.heap(), MOST);
        Report.note("%.1f MB, against %.1f MB", large.heap(), small.heap());
    }
}

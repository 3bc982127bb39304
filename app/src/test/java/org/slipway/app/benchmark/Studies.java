package org.slipway.app.benchmark;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.slipway.model.io.Inputs;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.sim.Simulator;
import org.slipway.model.study.AssumedFuture;
import org.slipway.model.study.Forecast;
import org.slipway.model.study.HistoryCut;
import org.slipway.model.study.Sweep;
import org.slipway.model.study.Trials;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;

/** How a sweep scales with threads, and how good the sampled forecast is. */
final class Studies {
    private static final int INSTANTS = 200;

    private Studies() {}

    static void threads() {
        Sweep sweep = new Sweep(
                Inputs.open("sample:campus").scenario(),
                List.of(Sweep.Axis.parse("bf_window=720,1440,2880,4320"), Sweep.Axis.parse("age-weight=0..3000:1000")));
        IntFunction<Cost> cost = threads -> Cost.of(() -> sweep.run(
                0,
                1,
                sweep.future(AssumedFuture.Kind.KNOWN, Past.NONE),
                new Trials(threads, share -> {}, new RunCache())));
        cost.apply(2);
        List<Cost> one = new ArrayList<>();
        List<Cost> two = new ArrayList<>();
        for (int round = 0; round < 3; round++) {
            one.add(cost.apply(1));
            two.add(cost.apply(2));
        }
        double ratio = Cost.median(one).wall() / Cost.median(two).wall();
        Report.result(
                "A sweep on two threads, against one",
                String.format(Locale.ROOT, "%.2f times as fast", ratio),
                "1.6",
                ratio >= 1.6);
        Report.note(
                "%.1f s, against %.1f s",
                Cost.median(two).wall(), Cost.median(one).wall());
    }

    /** The truth is the trace's replay. Each forecast knows only what had happened by its instant. */
    static void forecast(Path trace) {
        if (trace == null) {
            Report.skipped("The P50 start", "--trace");
            return;
        }
        Run truth = new Simulator(Inputs.open(trace.toString()).scenario()).finish();
        Map<String, Long> starts = new HashMap<>();
        IntStream.range(0, truth.tasks().count())
                .forEach(task -> starts.put(truth.tasks().id(task), truth.start(task)));
        List<long[]> errors = new ArrayList<>();
        int covered = 0;
        for (int instant = 0; instant < INSTANTS; instant++) {
            // The first tenth is left as history.
            long at = truth.begin() + (long) ((truth.end() - truth.begin()) * (0.1 + 0.9 * instant / INSTANTS));
            HistoryCut freeze = HistoryCut.at(truth, at);
            double[] shares = freeze.past().jobs().stream()
                    .mapToDouble(job -> (double) job.runTime() / job.limit())
                    .sorted()
                    .toArray();
            Map<String, Long> byLimits = startsUsing(1, freeze.snapshot());
            Map<String, Long> byMedian = startsUsing(shares[shares.length / 2], freeze.snapshot());
            for (Forecast.Entry entry : Forecast.of(
                            freeze, Forecast.USUAL_RUNS, Trials.onAllCores(share -> {}, new RunCache()))
                    .entries()) {
                long real = starts.get(entry.id());
                if (real != Times.NONE) {
                    errors.add(LongStream.of(entry.p50(), byLimits.get(entry.id()), byMedian.get(entry.id()))
                            .map(start -> Math.abs(start - real))
                            .toArray());
                    covered += entry.p10() <= real && real <= entry.p90() ? 1 : 0;
                }
            }
        }
        double[] means = new double[3];
        List<String> names = List.of("P50", "limits", "limits scaled by the median usage");
        Arrays.setAll(
                means,
                way -> errors.stream().mapToLong(row -> row[way]).average().orElseThrow());
        Report.result(
                "The P50 start's mean error",
                Durations.brief(Math.round(means[0])),
                "below both others",
                means[0] < Math.min(means[1], means[2]));
        IntStream.range(0, 3)
                .forEach(way -> Report.note(
                        "%s: mean %s, median %s",
                        names.get(way),
                        Durations.brief(Math.round(means[way])),
                        Durations.brief(errors.stream()
                                .mapToLong(row -> row[way])
                                .sorted()
                                .toArray()[errors.size() / 2])));
        Report.note("P10 to P90 covers %.1f%% of %,d starts", 100.0 * covered / errors.size(), errors.size());
    }

    /** A job that has outrun that share of its limit is given the same share of what is left. */
    private static Map<String, Long> startsUsing(double share, Snapshot snapshot) {
        Run run = new Simulator(Scenario.of(snapshot.withJobs(snapshot.jobs().stream()
                        .map(job -> {
                            long elapsed = job.running() == null
                                    ? 0
                                    : snapshot.now() - job.running().start();
                            return job.withRunTime((long) Math.ceil(
                                    share * job.limit() > elapsed
                                            ? share * job.limit()
                                            : elapsed + share * (job.limit() - elapsed)));
                        })
                        .toList())))
                .finish();
        return IntStream.range(0, run.tasks().count()).boxed().collect(Collectors.toMap(run.tasks()::id, run::start));
    }
}

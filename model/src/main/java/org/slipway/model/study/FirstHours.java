package org.slipway.model.study;

import java.util.Collections;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/**
 * The headline metrics of a run's beginning, for when there is no time for the whole. A task that has not started by the
 * end of it counts with its wait so far, unless it is held. There is no slowdown, which needs every run time.
 */
public final class FirstHours {
    /** Of the starts, one in so many falls in the beginning. */
    private static final int PART = 20;

    private FirstHours() {}

    /** When the beginning of a finished run ends, in whole hours from its first second. */
    public static long end(Run whole) {
        long[] starts = IntStream.range(0, whole.tasks().count())
                .mapToLong(whole::start)
                .filter(start -> start > whole.begin())
                .sorted()
                .toArray();
        long length = starts.length == 0 ? 1 : starts[starts.length / PART] - whole.begin();
        return whole.begin() + Times.ceiling(length, Times.HOUR);
    }

    /** The run must have reached the time. How much further it has gone changes nothing. */
    public static Metrics of(Run run, long until) {
        int[] tasks = IntStream.range(0, run.tasks().count()).toArray();
        Map<Metric, Double> values = Metrics.use(run, until, tasks);
        LongStream.Builder waits = LongStream.builder();
        int backfilled = 0;
        for (int task : tasks) {
            Job job = run.tasks().recordOf(task);
            boolean started = run.start(task) != Times.NONE && run.start(task) <= until;
            boolean counts = job.running() == null && job.submit() <= until && job.cancelledAt() == Times.FOREVER;
            if (counts && (started || !job.gates().held())) {
                waits.add((started ? run.start(task) : until) - job.submit());
                backfilled += started && run.backfilled(task) ? 1 : 0;
            }
        }
        long[] counted = waits.build().toArray();
        Metrics.putWaits(values, counted, LongStream.of(counted).summaryStatistics());
        values.put(Metric.BACKFILLED, (double) backfilled);
        return new Metrics(Collections.unmodifiableMap(values), run.begin(), until, counted.length, 0);
    }
}

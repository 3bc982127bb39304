package org.slipway.model.study;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Period;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/**
 * A finished run in figures.
 *
 * @param values without those that do not apply, such as GPU use where there are no GPUs
 * @param until the end of the time covered: the horizon of a continuing load, or else the last job's end
 * @param counted the tasks behind the waits; one still waiting at the horizon counts with its wait so far
 * @param neverStarted the tasks that never start, such as held ones, which are in no other figure
 */
public record Metrics(Map<Metric, Double> values, long from, long until, int counted, int neverStarted) {
    private static final long SHORTEST_RUN = 10;

    public static Metrics of(Run run) {
        return of(run, usualEnd(run));
    }

    static long usualEnd(Run run) {
        Policy policy = run.snapshot().policy();
        return policy.get(Settings.LOAD) > 0 ? run.begin() + policy.get(Settings.HORIZON) : run.end();
    }

    public static Metrics of(Run run, long until) {
        Map<Metric, Double> values = new EnumMap<>(Metric.class);
        putUse(values, Metric.CORE_USE, Resource.CORES, run, until);
        putUse(values, Metric.GPU_USE, Resource.GPUS, run, until);
        putUse(values, Metric.MEMORY_USE, Resource.MEMORY, run, until);

        long[] waits = new long[run.tasks().count()];
        int counted = 0;
        int neverStarted = 0;
        int backfilled = 0;
        long totalWait = 0;
        double slowdown = 0;
        for (int task = 0; task < waits.length; task++) {
            Job job = run.tasks().recordOf(task);
            if (run.start(task) == Times.NONE) {
                neverStarted++;
            } else if (job.running() == null && job.submit() <= until) {
                long wait = Math.min(run.start(task), until) - job.submit();
                long runTime = run.end(task) - run.start(task);
                waits[counted++] = wait;
                totalWait += wait;
                slowdown += Math.max(1, (double) (wait + runTime) / Math.max(runTime, SHORTEST_RUN));
                backfilled += run.backfilled(task) && run.start(task) <= until ? 1 : 0;
            }
        }
        if (counted > 0) {
            values.put(Metric.MEAN_WAIT, (double) totalWait / counted);
            values.put(Metric.P95_WAIT, (double) atRank(waits, counted, (95L * counted + 99) / 100));
            values.put(Metric.SLOWDOWN, slowdown / counted);
        }
        values.put(Metric.BACKFILLED, (double) backfilled);
        return new Metrics(Collections.unmodifiableMap(values), run.begin(), until, counted, neverStarted);
    }

    /** The value at a rank, from 1, among the first so many. Bisecting its range is much quicker than a cold sort. */
    private static long atRank(long[] values, int count, long rank) {
        LongSummaryStatistics range = Arrays.stream(values, 0, count).summaryStatistics();
        return Bisection.edge(range.getMax(), range.getMin() - 1, 1, most -> countUpTo(values, count, most) >= rank);
    }

    private static int countUpTo(long[] values, int count, long most) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            found += values[i] <= most ? 1 : 0;
        }
        return found;
    }

    private static void putUse(Map<Metric, Double> values, Metric metric, Resource resource, Run run, long until) {
        List<Period> periods = run.scenario().periods();
        long span = Math.max(1, until - run.begin());
        double capacity = 0;
        for (int i = 0; i < periods.size(); i++) {
            Cluster cluster = periods.get(i).snapshot().cluster();
            long to = Math.min(
                    run.begin() + span,
                    i + 1 < periods.size() ? periods.get(i + 1).from() : Times.FOREVER);
            capacity += (double) Math.max(0, to - periods.get(i).from())
                    / span
                    * cluster.total(resource, cluster.where(node -> node.state() != Node.State.REMOVED));
        }
        if (capacity == 0) {
            return;
        }
        double held = new HeldSeconds(run, resource, until).total();
        values.put(metric, held / capacity / span);
    }

    double minus(Metrics other, Metric metric) {
        return values.getOrDefault(metric, 0.0) - other.values.getOrDefault(metric, 0.0);
    }

    /** The values under the keys that scripts and the library know them by. */
    public Map<String, Double> byKey() {
        Map<String, Double> byKey = new LinkedHashMap<>();
        values.forEach((metric, value) -> byKey.put(metric.key(), value));
        return byKey;
    }
}

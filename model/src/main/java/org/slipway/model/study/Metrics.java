package org.slipway.model.study;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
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
    private static final double WIDE_SHARE = 0.05;

    public static Metrics of(Run run) {
        return of(run, usualEnd(run));
    }

    static long usualEnd(Run run) {
        Policy policy = run.snapshot().policy();
        return policy.get(Settings.LOAD) > 0 ? run.begin() + policy.get(Settings.HORIZON) : run.end();
    }

    public static Metrics of(Run run, long until) {
        int[] all = new int[run.tasks().count()];
        Arrays.setAll(all, task -> task);
        return of(run, until, all, run.snapshot().cluster().all());
    }

    /** Of some tasks, given in order, and of what some nodes lose to draining. Shares are still of the whole cluster. */
    static Metrics of(Run run, long until, int[] tasks, NodeSet nodes) {
        Map<Metric, Double> values = use(run, until, tasks);
        // Width is judged by the unedited cluster, so that the same jobs are wide in every scenario.
        Cluster site = run.scenario().base().cluster();
        double wideNodes = Math.max(2, WIDE_SHARE * site.size());
        double wideCores = wideNodes * site.total(Resource.CORES, site.all()) / site.size();
        long[] waits = new long[tasks.length];
        LongSummaryStatistics all = new LongSummaryStatistics();
        LongSummaryStatistics wide = new LongSummaryStatistics();
        int counted = 0;
        int neverStarted = 0;
        int backfilled = 0;
        int ended = 0;
        double slowdown = 0;
        for (int task : tasks) {
            Job job = run.tasks().recordOf(task);
            // Whether one that is cancelled starts first depends on the policy, and every scenario must count the same
            // jobs.
            if (job.cancelledAt() != Times.FOREVER) {
                continue;
            }
            if (run.start(task) == Times.NONE) {
                neverStarted++;
                continue;
            }
            ended += run.end(task) <= until ? 1 : 0;
            if (job.running() == null && job.submit() <= until) {
                long wait = Math.min(run.start(task), until) - job.submit();
                long runTime = run.end(task) - run.start(task);
                waits[counted++] = wait;
                all.accept(wait);
                if (job.request().minNodes() >= wideNodes || job.request().cores() >= wideCores) {
                    wide.accept(wait);
                }
                slowdown += Math.max(1, (double) (wait + runTime) / Math.max(runTime, SHORTEST_RUN));
                backfilled += run.backfilled(task) && run.start(task) <= until ? 1 : 0;
            }
        }
        putWaits(values, waits, all);
        if (counted > 0) {
            values.put(Metric.SLOWDOWN, slowdown / counted);
            values.put(Metric.LONGEST_WAIT, (double) all.getMax());
        }
        if (wide.getCount() > 0) {
            values.put(Metric.WIDE_WAIT, wide.getAverage());
        }
        values.put(Metric.BACKFILLED, (double) backfilled);
        values.put(Metric.THROUGHPUT, (double) ended * Times.DAY / Math.max(1, until - run.begin()));
        Draining.lost(run, until, nodes).putInto(values, Metric.DRAIN_NODES, Metric.DRAIN_GPUS);
        LostHours.interrupted(run, until, tasks).putInto(values, Metric.PREEMPTED_NODES, Metric.PREEMPTED_GPUS);
        return new Metrics(Collections.unmodifiableMap(values), run.begin(), until, counted, neverStarted);
    }

    /** Of several runs of one scenario. */
    static Metrics mean(List<Metrics> all) {
        Metrics first = all.get(0);
        if (all.size() == 1) {
            return first;
        }
        Map<Metric, Double> means = new EnumMap<>(Metric.class);
        for (Metric metric : Metric.values()) {
            if (all.stream().anyMatch(one -> one.values.containsKey(metric))) {
                means.put(
                        metric,
                        all.stream()
                                .flatMapToDouble(one -> one.get(metric).stream())
                                .average()
                                .orElseThrow());
            }
        }
        return new Metrics(
                Collections.unmodifiableMap(means), first.from, first.until, first.counted, first.neverStarted);
    }

    /** Adds the mean and the 95th percentile of the first so many waits, if there are any. */
    static void putWaits(Map<Metric, Double> values, long[] waits, LongSummaryStatistics first) {
        if (first.getCount() > 0) {
            values.put(Metric.MEAN_WAIT, first.getAverage());
            values.put(Metric.P95_WAIT, (double) atRank(waits, first, (95 * first.getCount() + 99) / 100));
        }
    }

    /** The value at a rank, from 1, among the first so many. Bisecting its range is much quicker than a cold sort. */
    private static long atRank(long[] values, LongSummaryStatistics first, long rank) {
        int count = (int) first.getCount();
        return Bisection.edge(first.getMax(), first.getMin() - 1, 1, most -> countUpTo(values, count, most) >= rank);
    }

    private static int countUpTo(long[] values, int count, long most) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            found += values[i] <= most ? 1 : 0;
        }
        return found;
    }

    /** The shares of the cluster that some tasks hold, in a map that may be added to. */
    static Map<Metric, Double> use(Run run, long until, int[] tasks) {
        Map<Metric, Double> values = new EnumMap<>(Metric.class);
        putUse(values, Metric.CORE_USE, new HeldSeconds(run, Resource.CORES, until, tasks));
        putUse(values, Metric.GPU_USE, new HeldSeconds(run, Resource.GPUS, until, tasks));
        putUse(values, Metric.MEMORY_USE, new HeldSeconds(run, Resource.MEMORY, until, tasks));
        return values;
    }

    private static void putUse(Map<Metric, Double> values, Metric metric, HeldSeconds held) {
        Run run = held.run();
        List<Period> periods = run.scenario().periods();
        long span = Math.max(1, held.until() - run.begin());
        double capacity = 0;
        for (int i = 0; i < periods.size(); i++) {
            Cluster cluster = periods.get(i).snapshot().cluster();
            long to = Math.min(
                    run.begin() + span,
                    i + 1 < periods.size() ? periods.get(i + 1).from() : Times.FOREVER);
            capacity += (double) Math.max(0, to - periods.get(i).from())
                    / span
                    * cluster.total(held.kind(), cluster.where(node -> node.state() != Node.State.REMOVED));
        }
        if (capacity > 0) {
            values.put(metric, held.total() / capacity / span);
        }
    }

    /** Empty where the metric does not apply. A loss always does. */
    public OptionalDouble get(Metric metric) {
        return values.containsKey(metric) || metric.kind() == Metric.Kind.LOSS
                ? OptionalDouble.of(values.getOrDefault(metric, 0.0))
                : OptionalDouble.empty();
    }

    /** The metrics by which two runs can be compared, but for losses that neither has. */
    public List<Metric> sharedWith(Metrics other) {
        return Stream.of(Metric.values())
                .filter(metric -> get(metric).isPresent() && other.get(metric).isPresent())
                .filter(metric -> values.containsKey(metric) || other.values.containsKey(metric))
                .toList();
    }

    public double minus(Metrics other, Metric metric) {
        return values.getOrDefault(metric, 0.0) - other.values.getOrDefault(metric, 0.0);
    }

    /** The values under the keys that scripts and the library know them by. */
    public Map<String, Double> byKey() {
        return byKey(values);
    }

    public static Map<String, Double> byKey(Map<Metric, Double> values) {
        Map<String, Double> byKey = new LinkedHashMap<>();
        values.forEach((metric, value) -> byKey.put(metric.key(), value));
        return byKey;
    }
}

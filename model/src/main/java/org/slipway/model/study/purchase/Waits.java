package org.slipway.model.study.purchase;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.slipway.model.study.GroupChange;
import org.slipway.model.study.Grouping;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Metrics;
import org.slipway.model.study.Options;
import org.slipway.model.study.Spread;

/**
 * The mean wait of all jobs, or of one partition's, with one mix under one load.
 *
 * @param growth the percentage by which the load is more than today's
 * @param partition empty for all jobs
 * @param before with nothing bought
 * @param spread of the change, over other draws of the future; empty if it was not measured
 */
public record Waits(
        Mix mix,
        int growth,
        String partition,
        int tasks,
        double before,
        double after,
        Optional<Spread> spread,
        GroupChange.Standing standing) {
    /** Of all jobs, and then of each partition's. None if no job waits. */
    static List<Waits> of(Mix mix, int growth, Options.Option option) {
        Metrics before = option.comparison().before().metrics();
        Metrics after = option.comparison().after().metrics();
        if (before.counted() == 0 || after.counted() == 0) {
            return List.of();
        }
        double change = option.change(Metric.MEAN_WAIT);
        GroupChange.Standing standing = Metric.MEAN_WAIT.formatChange(change).isEmpty()
                ? GroupChange.Standing.NONE
                : option.noise()
                        .map(noise -> noise.hides(Metric.MEAN_WAIT, change)
                                ? GroupChange.Standing.NOISE
                                : GroupChange.Standing.REAL)
                        .orElse(GroupChange.Standing.UNTESTED);
        List<Waits> all = new ArrayList<>();
        all.add(new Waits(
                mix,
                growth,
                "",
                after.counted(),
                before.get(Metric.MEAN_WAIT).orElseThrow(),
                after.get(Metric.MEAN_WAIT).orElseThrow(),
                option.noise().map(noise -> noise.changes().get(Metric.MEAN_WAIT)),
                standing));
        GroupChange.of(option.comparison(), option.noise()).stream()
                .filter(one -> one.group().by() == Grouping.PARTITION && one.metric() == Metric.MEAN_WAIT)
                .sorted(Comparator.comparing(one -> one.group().name()))
                .forEach(one -> all.add(new Waits(
                        mix,
                        growth,
                        one.group().name(),
                        one.tasks(),
                        one.before(),
                        one.after(),
                        option.noise()
                                .map(noise -> noise.ofGroups().get(one.group()))
                                .map(spreads -> spreads.get(Metric.MEAN_WAIT)),
                        one.standing())));
        return all;
    }

    public double change() {
        return after - before;
    }

    public boolean real() {
        return standing == GroupChange.Standing.REAL;
    }

    /** The waiting saved in the median draw, which one lucky run cannot sway. */
    double gain() {
        return -spread.map(Spread::p50).orElse(change());
    }

    /** Completes "the mean wait …". */
    public String movement() {
        return real()
                ? (change() < 0 ? "falls" : "rises") + " from " + Metric.MEAN_WAIT.format(before) + " to "
                        + Metric.MEAN_WAIT.format(after)
                : "shows no clear change";
    }

    /** Completes "under …". */
    public String load() {
        return growth == 0 ? "today's load" : growth + "% more load";
    }

    /** Completes "the mean wait of …". */
    public String whose() {
        return partition.isEmpty() ? "all jobs" : "partition " + partition;
    }
}

package org.slipway.model.report;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.io.Commands;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.study.Answer;
import org.slipway.model.study.Comparison;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Noise;
import org.slipway.model.study.Outlook;
import org.slipway.model.study.Sweep;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;

/** The tables of the what-if studies. For programs, durations are seconds and times are as in every other table. */
public final class Tables {
    private Tables() {}

    private static Rows.Cell duration(long seconds) {
        return new Rows.Cell(Durations.brief(seconds), seconds);
    }

    private static Rows.Cell change(long seconds) {
        return Math.abs(seconds) == Times.FOREVER
                ? new Rows.Cell(seconds > 0 ? "never starts" : "now starts", "")
                : new Rows.Cell(
                        (seconds > 0 ? "+" : seconds < 0 ? "-" : "") + Durations.brief(Math.abs(seconds)), seconds);
    }

    private static Rows.Cell time(long time, TimeBase timeBase) {
        return new Rows.Cell(time == Times.NONE ? "never" : timeBase.brief(time), Rows.time(timeBase, time));
    }

    private static Rows.Cell value(Metric metric, @Nullable Double value) {
        return value == null ? new Rows.Cell("", "") : new Rows.Cell(metric.format(value), value);
    }

    public static Rows metrics(Comparison comparison, Optional<Noise> noise) {
        Map<Metric, Double> before = comparison.before().metrics().values();
        Map<Metric, Double> after = comparison.after().metrics().values();
        List<Metric> known = Stream.of(Metric.values())
                .filter(metric -> before.containsKey(metric) && after.containsKey(metric))
                .toList();
        return Rows.of(List.of("metric", "before", "after", "change", "noise"), known, metric -> {
            double change = after.getOrDefault(metric, 0.0) - before.getOrDefault(metric, 0.0);
            String shown = metric.formatChange(change);
            String verdict = noise.filter(one -> one.changes().containsKey(metric) && !shown.isEmpty())
                    .map(one -> one.hides(metric, change) ? "within" : "beyond")
                    .orElse("");
            return List.of(
                    new Rows.Cell(metric.label(), metric.key()),
                    value(metric, before.get(metric)),
                    value(metric, after.get(metric)),
                    new Rows.Cell(shown, change),
                    verdict);
        });
    }

    public static Rows winners(Comparison comparison, Comparison.By by) {
        TimeBase timeBase = comparison.after().run().snapshot().timeBase();
        if (by == Comparison.By.JOB) {
            return Rows.of(
                    List.of("job", "change", "before", "after", "user", "name"),
                    comparison.moved(),
                    shift -> List.of(
                            shift.id(),
                            change(shift.delay()),
                            time(shift.before(), timeBase),
                            time(shift.after(), timeBase),
                            shift.job().owner().user(),
                            shift.job().name()));
        }
        String who = by.name().toLowerCase(Locale.ROOT);
        return Rows.of(
                List.of(who, "change", "waitBefore", "waitAfter", "jobs", "sooner", "later"),
                comparison.parties(by),
                party -> List.of(
                        party.name(),
                        change(party.after() - party.before()),
                        duration(party.before()),
                        duration(party.after()),
                        party.tasks(),
                        party.sooner(),
                        party.later()));
    }

    public static Rows outlook(Outlook outlook, TimeBase timeBase) {
        return Rows.of(
                List.of("job", "p10", "p50", "p90", "user", "name"),
                outlook.entries(),
                entry -> List.of(
                        entry.id(),
                        time(entry.p10(), timeBase),
                        time(entry.p50(), timeBase),
                        time(entry.p90(), timeBase),
                        entry.job().owner().user(),
                        entry.job().name()));
    }

    public static Rows proposals(Answer answer, Snapshot snapshot) {
        return Rows.of(
                List.of("proposal", "start", "delayed", "delay", "sooner", "saved", "payers", "caveat", "commands"),
                answer.proposals(),
                one -> List.of(
                        one.text(),
                        time(one.start(), snapshot.timeBase()),
                        one.effects().later(),
                        duration(one.effects().lost()),
                        one.effects().sooner(),
                        duration(one.effects().gained()),
                        String.join(" ", one.effects().payers()),
                        one.caveat(),
                        String.join("; ", Commands.print(one.edits(), snapshot))));
    }

    /** The front is that of two metrics. */
    public static Rows sweep(Sweep sweep, List<Sweep.Point> points, Metric first, Metric second) {
        Set<Sweep.Point> front = new HashSet<>(Sweep.front(points, first, second));
        List<Metric> metrics = Stream.of(Metric.values())
                .filter(metric ->
                        points.stream().anyMatch(point -> point.metrics().containsKey(metric)))
                .toList();
        List<String> columns = new ArrayList<>();
        sweep.axes().forEach(axis -> columns.add(axis.setting().key()));
        metrics.forEach(metric -> columns.add(metric.key()));
        columns.add("front");
        return Rows.of(columns, points, point -> {
            List<Object> cells = new ArrayList<>();
            sweep.values(point.number()).forEach(value -> cells.add(value.text()));
            metrics.forEach(metric -> cells.add(value(metric, point.metrics().get(metric))));
            cells.add(new Rows.Cell(front.contains(point) ? "yes" : "", front.contains(point)));
            return cells;
        });
    }
}

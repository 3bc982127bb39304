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
import org.slipway.model.report.Rows.Cell;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.study.Answer;
import org.slipway.model.study.Comparison;
import org.slipway.model.study.Forecast;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Noise;
import org.slipway.model.study.Sweep;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** The tables of the what-if studies. For programs, durations are seconds and times are as in every other table. */
public final class Tables {
    private Tables() {}

    private static Cell duration(long seconds) {
        return new Cell(Durations.brief(seconds), seconds);
    }

    private static Cell change(long seconds) {
        return Math.abs(seconds) == Times.FOREVER
                ? new Cell(seconds > 0 ? "never starts" : "now starts", "")
                : new Cell((seconds > 0 ? "+" : seconds < 0 ? "-" : "") + Durations.brief(Math.abs(seconds)), seconds);
    }

    private static Cell time(long time, TimeBase timeBase) {
        return new Cell(time == Times.NONE ? "never" : timeBase.brief(time), Rows.time(timeBase, time));
    }

    private static Cell value(Metric metric, @Nullable Double value) {
        return value == null ? new Cell("", "") : new Cell(metric.format(value), value);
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
            Cell name = new Cell(metric.label(), metric.key());
            Cell was = value(metric, before.get(metric));
            return List.of(name, was, value(metric, after.get(metric)), new Cell(shown, change), verdict);
        });
    }

    public static Rows winners(Comparison comparison, Comparison.By by) {
        TimeBase timeBase = comparison.after().run().snapshot().timeBase();
        if (by == Comparison.By.JOB) {
            return Rows.of(List.of("job", "change", "before", "after", "user", "name"), comparison.moved(), shift -> {
                Cell change = change(shift.delay());
                Cell before = time(shift.before(), timeBase);
                Cell after = time(shift.after(), timeBase);
                Job job = shift.job();
                return List.of(shift.id(), change, before, after, job.owner().user(), job.name());
            });
        }
        String who = by.name().toLowerCase(Locale.ROOT);
        List<String> columns = List.of(who, "change", "waitBefore", "waitAfter", "jobs", "sooner", "later");
        return Rows.of(columns, comparison.parties(by), party -> {
            Cell change = change(party.after() - party.before());
            Cell before = duration(party.before());
            Cell after = duration(party.after());
            return List.of(party.name(), change, before, after, party.tasks(), party.sooner(), party.later());
        });
    }

    public static Rows forecast(Forecast forecast, TimeBase timeBase) {
        return Rows.of(List.of("job", "p10", "p50", "p90", "user", "name"), forecast.entries(), entry -> {
            Cell early = time(entry.p10(), timeBase);
            Cell median = time(entry.p50(), timeBase);
            Cell late = time(entry.p90(), timeBase);
            Job job = entry.job();
            return List.of(entry.id(), early, median, late, job.owner().user(), job.name());
        });
    }

    public static Rows proposals(Answer answer, Scenario scenario, Observations seen) {
        Snapshot snapshot = scenario.edited();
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
                        String.join("; ", Commands.print(one.edits(), scenario, seen))));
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
        columns.addAll(List.of("front", "current", "breaks"));
        return Rows.of(columns, points, point -> {
            List<Object> cells = new ArrayList<>();
            sweep.values(point.number()).forEach(value -> cells.add(value.text()));
            metrics.forEach(metric -> cells.add(value(metric, point.metrics().get(metric))));
            Stream.of(front.contains(point), sweep.isCurrent(point.number()))
                    .forEach(is -> cells.add(new Cell(is ? "yes" : "", is)));
            cells.add(String.join("; ", point.breaches()));
            return cells;
        });
    }
}

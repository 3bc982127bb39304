package org.slipway.model.report;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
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
import org.slipway.model.study.Group;
import org.slipway.model.study.GroupChange;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Metrics;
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

    static Cell value(Metric metric, @Nullable Double value) {
        return value == null ? new Cell("", "") : new Cell(metric.format(value), value);
    }

    public static Rows metrics(Comparison comparison, Optional<Noise> noise) {
        Metrics before = comparison.before().metrics();
        Metrics after = comparison.after().metrics();
        List<Metric> shared = before.sharedWith(after);
        Rows rows = Rows.of(List.of("metric", "before", "after", "change", "noise"), shared, metric -> {
            double change = after.minus(before, metric);
            String shown = metric.formatChange(change);
            String verdict = noise.filter(one -> one.changes().containsKey(metric) && !shown.isEmpty())
                    .map(one -> verdict(one.hides(metric, change)))
                    .orElse("");
            boolean unknown = shown.isEmpty() && comparison.unknown().isPresent();
            return List.of(
                    name(metric),
                    value(metric, before),
                    value(metric, after),
                    new Cell(unknown ? "unknown" : shown, change),
                    verdict);
        });
        return comparison
                .fidelity()
                .map(known -> withReplayError(rows, row -> known.errors().get(shared.get(row))))
                .orElse(rows);
    }

    /** A difference that is smaller than the replay's own error says little. */
    private static Rows withReplayError(Rows rows, IntFunction<@Nullable Double> seconds) {
        List<String> columns =
                Stream.concat(rows.columns().stream(), Stream.of("replayError")).toList();
        return new Rows(columns, rows.count(), row -> {
            Double error = seconds.apply(row);
            Object cell = error == null ? "" : change(Math.round(error));
            return Stream.concat(rows.row().apply(row).stream(), Stream.of(cell))
                    .toList();
        });
    }

    static Cell name(Metric metric) {
        return new Cell(metric.label(), metric.key());
    }

    static Cell value(Metric metric, @Nullable Metrics metrics) {
        return metrics == null || metrics.get(metric).isEmpty()
                ? new Cell("", "")
                : value(metric, metrics.get(metric).orElseThrow());
    }

    private static String verdict(boolean hidden) {
        return (hidden ? GroupChange.Standing.NOISE : GroupChange.Standing.REAL).word();
    }

    public static Rows winners(Comparison comparison, Comparison.By by, Optional<Noise> noise) {
        Rows rows = changes(comparison, by, noise);
        Map<String, Double> errors = comparison.replayErrors(by);
        return errors.isEmpty()
                ? rows
                : withReplayError(
                        rows, row -> errors.get(rows.row().apply(row).get(0).toString()));
    }

    private static Rows changes(Comparison comparison, Comparison.By by, Optional<Noise> noise) {
        TimeBase timeBase = comparison.after().run().snapshot().timeBase();
        if (by == Comparison.By.JOB) {
            return Rows.of(
                    List.of("job", "change", "before", "after", "user", "name", "noise"), comparison.moved(), shift -> {
                        Cell change = change(shift.delay());
                        Cell before = time(shift.before(), timeBase);
                        Cell after = time(shift.after(), timeBase);
                        Job job = shift.job();
                        String verdict =
                                noise.map(known -> verdict(known.hides(shift))).orElse("");
                        return List.of(
                                shift.id(), change, before, after, job.owner().user(), job.name(), verdict);
                    });
        }
        List<String> columns = new ArrayList<>(List.of(
                by.name().toLowerCase(Locale.ROOT),
                "change",
                "waitBefore",
                "waitAfter",
                "jobs",
                "sooner",
                "later",
                "noise"));
        List<Metric> metrics = by.grouping().isEmpty()
                ? List.of()
                : comparison.before().metrics().sharedWith(comparison.after().metrics());
        metrics.forEach(metric -> columns.addAll(List.of(metric.key() + "Before", metric.key() + "After")));
        return Rows.of(columns, comparison.parties(by), party -> {
            long change = party.after() - party.before();
            Optional<Group> group = by.grouping().map(grouping -> new Group(grouping, party.name()));
            String verdict = noise.filter(any -> change != 0)
                    .map(known -> verdict(group.map(one -> known.hides(one, Metric.MEAN_WAIT, (double) change))
                            .orElseGet(() -> known.hidesForUser(party.name(), (double) change))))
                    .orElse("");
            List<Object> cells = new ArrayList<>(List.of(
                    party.name(),
                    change(change),
                    duration(party.before()),
                    duration(party.after()),
                    party.tasks(),
                    party.sooner(),
                    party.later(),
                    verdict));
            for (Metric metric : metrics) {
                Stream.of(comparison.before(), comparison.after())
                        .forEach(side -> cells.add(value(metric, side.groups().get(group.orElseThrow()))));
            }
            return cells;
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

        List<Metric> early = metrics.stream().filter(Metric.HEADLINE::contains).toList();
        List<Metric> late =
                metrics.stream().filter(metric -> !early.contains(metric)).toList();
        early.forEach(metric -> columns.add(metric.key()));
        columns.addAll(List.of("front", "current", "breaks"));
        late.forEach(metric -> columns.add(metric.key()));
        return Rows.of(columns, points, point -> {
            List<Object> cells = new ArrayList<>();
            sweep.values(point.number()).forEach(value -> cells.add(value.text()));
            early.forEach(metric -> cells.add(value(metric, point.metrics().get(metric))));
            Stream.of(front.contains(point), sweep.isCurrent(point.number()))
                    .forEach(is -> cells.add(new Cell(is ? "yes" : "", is)));
            cells.add(String.join("; ", point.breaches()));
            late.forEach(metric -> cells.add(value(metric, point.metrics().get(metric))));
            return cells;
        });
    }
}

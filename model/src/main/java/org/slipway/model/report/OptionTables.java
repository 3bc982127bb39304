package org.slipway.model.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slipway.model.message.Phrases;
import org.slipway.model.report.Rows.Cell;
import org.slipway.model.study.Comparison;
import org.slipway.model.study.GroupChange;
import org.slipway.model.study.Grouping;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Metrics;
import org.slipway.model.study.Noise;
import org.slipway.model.study.Options;

/** The tables that set scenarios side by side, and that say whom each touches. */
public final class OptionTables {
    private static final List<Metric> CHIEF = List.of(Metric.MEAN_WAIT, Metric.LONGEST_WAIT, Metric.CORE_USE);

    private OptionTables() {}

    /** A row for each metric, and a column for each scenario with its change from the first. */
    public static Rows sideBySide(Options options) {
        Metrics reference = options.referenceSide().metrics();
        List<String> columns = new ArrayList<>(
                List.of("metric", Phrases.capitalised(options.reference().name())));
        options.others().forEach(option -> columns.add(Phrases.capitalised(option.name())));
        return Rows.of(columns, compared(options), metric -> {
            List<Object> cells = new ArrayList<>(List.of(Tables.name(metric), Tables.value(metric, reference)));
            options.others().forEach(option -> cells.add(withChange(option, metric)));
            return cells;
        });
    }

    /** The same for many scenarios: a row for each, and so many metrics at most, the chief ones first. */
    public static Rows oneBelowAnother(Options options, int most) {
        List<Metric> metrics = compared(options).stream()
                .sorted(Comparator.comparingInt(
                        metric -> CHIEF.contains(metric) ? CHIEF.indexOf(metric) : CHIEF.size()))
                .limit(most)
                .toList();
        List<List<Object>> rows = new ArrayList<>();
        rows.add(row(
                options.reference().name(),
                metrics.stream()
                        .map(metric ->
                                Tables.value(metric, options.referenceSide().metrics()))));
        options.others()
                .forEach(option ->
                        rows.add(row(option.name(), metrics.stream().map(metric -> withChange(option, metric)))));
        return Rows.of(
                Stream.concat(Stream.of("option"), metrics.stream().map(Metric::key))
                        .toList(),
                rows);
    }

    private static List<Metric> compared(Options options) {
        Metrics reference = options.referenceSide().metrics();
        return options.others().stream()
                .flatMap(option ->
                        reference.sharedWith(option.comparison().after().metrics()).stream())
                .distinct()
                .sorted()
                .toList();
    }

    private static List<Object> row(String name, Stream<?> cells) {
        return Stream.<Object>concat(Stream.of(name), cells).toList();
    }

    private static Cell withChange(Options.Option option, Metric metric) {
        Cell value = Tables.value(metric, option.comparison().after().metrics());
        String change = metric.formatChange(option.change(metric));
        if (change.isEmpty() || value.text().isEmpty()) {
            return option.comparison().unknown().isPresent() ? new Cell("unknown", "") : value;
        }
        boolean hidden = option.noise()
                .filter(noise -> noise.hides(metric, option.change(metric)))
                .isPresent();
        return new Cell(value.text() + " (" + change + (hidden ? ", noise)" : ")"), value.value());
    }

    /** The mean wait of every group for which it changes, the largest real changes first. */
    public static Rows waitsByGroup(Comparison comparison, Optional<Noise> noise) {
        int all = comparison.after().metrics().counted();
        List<GroupChange> changes = GroupChange.of(comparison, noise).stream()
                .filter(one -> one.metric() == Metric.MEAN_WAIT
                        && one.standing() != GroupChange.Standing.NONE
                        && one.tasks() < all)
                .toList();
        return Rows.of(
                List.of("who", "change", "noise", "waitBefore", "waitAfter", "jobs"),
                changes,
                one -> row(
                        one.group().title(),
                        Stream.concat(cells(one), Stream.of(new Cell(Phrases.count(one.tasks()), one.tasks())))));
    }

    /** Every metric of each group of one kind. */
    public static Rows byGroup(Comparison comparison, Grouping by, Optional<Noise> noise) {
        List<GroupChange> changes = GroupChange.of(comparison, noise).stream()
                .filter(one -> one.group().by() == by)
                .toList();
        return Rows.of(
                List.of(by.name().toLowerCase(Locale.ROOT), "metric", "change", "noise", "before", "after"),
                changes,
                one -> row(one.group().name(), Stream.concat(Stream.of(Tables.name(one.metric())), cells(one))));
    }

    private static Stream<Object> cells(GroupChange one) {
        Metric metric = one.metric();
        return Stream.of(
                new Cell(metric.formatChange(one.change()), one.change()),
                one.standing().word(),
                Tables.value(metric, one.before()),
                Tables.value(metric, one.after()));
    }

    /** One table for all the scenarios, with their names in a last column. Columns that some lack are left out. */
    public static Rows stacked(Options options, Function<Options.Option, Rows> table) {
        List<Rows> tables = options.others().stream().map(table).toList();
        List<String> shared = tables.get(0).columns().stream()
                .filter(column ->
                        tables.stream().allMatch(rows -> rows.columns().contains(column)))
                .toList();
        List<List<Object>> all = new ArrayList<>();
        for (int option = 0; option < tables.size(); option++) {
            Rows rows = tables.get(option);
            for (int index = 0; index < rows.count(); index++) {
                List<Object> row = rows.row().apply(index);
                Stream<Object> cells =
                        shared.stream().map(column -> row.get(rows.columns().indexOf(column)));
                all.add(Stream.concat(
                                cells, Stream.of(options.others().get(option).name()))
                        .toList());
            }
        }
        return Rows.of(Stream.concat(shared.stream(), Stream.of("scenario")).toList(), all);
    }
}

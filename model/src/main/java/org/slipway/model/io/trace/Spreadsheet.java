package org.slipway.model.io.trace;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slipway.model.cluster.HostList;
import org.slipway.model.io.evidence.JobHistory;
import org.slipway.model.io.evidence.Plain;
import org.slipway.model.io.table.Row;
import org.slipway.model.io.table.Table;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Source;
import org.slipway.model.io.text.Stamps;
import org.slipway.model.message.BadInputException;
import org.slipway.model.resource.Memory;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;
import org.slipway.model.workload.Request;

/** Reads a table of jobs that someone has made, by the usual names of its columns. */
public final class Spreadsheet {
    private static final String UNIT = "(?:in)?(s|secs?|seconds|m|mins?|minutes|h|hrs?|hours|d|days|mb|gb|mib|gib)?";

    private static final Pattern AMOUNT = Pattern.compile(
            "(?i)(\\d{1,9}(?:[.,]\\d+)?(?:E[+-]\\d\\d)?) ?(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?)?");

    private enum Column {
        ID("id|job|jobid|jobnumber|number|no"),
        NAME("name|jobname"),
        USER("user|username|owner"),
        ACCOUNT("account|project"),
        PARTITION("partition|queue"),
        SUBMIT("submit|submitted|submittime|submission|submissiontime|arrival|arrivaltime|arrive"),
        START("start|started|starttime"),
        END("end|ended|endtime|finish"),
        LIMIT("limit|timelimit|walltime|requestedtime|requestedwalltime|estimate"),
        RUN("runtime|duration|elapsed|length|time"),
        NODES("nodes|nnodes|numnodes|nodecount"),
        CORES("cores|cpus|ncpus|procs|processors|size"),
        MEMORY("memory|mem"),
        GPUS("gpus?|ngpus"),
        PRIORITY("priority");

        @SuppressWarnings("ImmutableEnumChecker") // A pattern is immutable.
        private final Pattern names;

        Column(String names) {
            this.names = Pattern.compile("(?:" + names + ")" + UNIT);
        }

        Optional<String> in(Table table) {
            return table.columns().stream()
                    .filter(name -> names.matcher(name).matches())
                    .findFirst();
        }

        String unit(Table table) {
            return in(table).stream()
                    .flatMap(name -> names.matcher(name).results())
                    .flatMap(match -> Stream.ofNullable(match.group(1)))
                    .findFirst()
                    .orElse("");
        }
    }

    private final Map<Column, String> found = new EnumMap<>(Column.class);
    private final Map<Column, String> units = new EnumMap<>(Column.class);
    private final Stamps stamps;
    private final Notes warnings;
    private int rows;

    private Spreadsheet(Table table, Source source, Notes warnings) {

        this.warnings = warnings;
        stamps = new Stamps(source.head());
        for (Column column : Column.values()) {
            column.in(table).ifPresent(name -> found.put(column, name));
            units.put(column, column.unit(table));
        }
    }

    /** It needs a size, and a limit or a run time. */
    public static boolean describes(Table table) {
        Predicate<Column> has = column -> column.in(table).isPresent();
        return table.layout().separator() != ' '
                && (has.test(Column.NODES) || has.test(Column.CORES))
                && (has.test(Column.LIMIT) || has.test(Column.RUN) || (has.test(Column.START) && has.test(Column.END)));
    }

    public static void read(Table table, Source source, JobHistory history, Notes warnings) {
        Spreadsheet sheet = new Spreadsheet(table, source, warnings);
        table.columns().stream()
                .filter(name -> !name.isEmpty() && !sheet.found.containsValue(name))
                .forEach(name -> warnings.add("Columns that are not used", name));
        table.forEachRow(source, warnings, row -> sheet.add(row, history));
    }

    private void add(Row row, JobHistory history) {
        rows++;
        long start = cell(row, Column.START, text -> time(text, Column.START), Times.NONE);
        long end = cell(row, Column.END, text -> time(text, Column.END), Times.NONE);
        long limit = cell(row, Column.LIMIT, text -> duration(text, Column.LIMIT), 0L);
        long implied = start != Times.NONE && end != Times.NONE ? end - start : limit;
        long runTime = cell(row, Column.RUN, text -> duration(text, Column.RUN), implied);
        int nodes = cell(row, Column.NODES, Spreadsheet::nodes, 0);
        int cores = cell(row, Column.CORES, Spreadsheet::count, 0);
        if (runTime < 1 || nodes + cores < 1) {
            throw new BadInputException(
                    runTime < 1 ? "the job needs a time limit or a run time" : "the job needs some nodes or cores");
        }
        String unit = text(row, Column.MEMORY).matches(".*\\d") ? units.get(Column.MEMORY) : "";
        long memory = cell(row, Column.MEMORY, text -> Memory.parse(decimal(text) + unit), 0L);

        Request request = Plain.request(nodes, cores, memory, cell(row, Column.GPUS, Spreadsheet::count, 0));
        long usualSubmit = start != Times.NONE ? start : TimeBase.DEFAULT_NOW;
        long submit = cell(row, Column.SUBMIT, text -> time(text, Column.SUBMIT), usualSubmit);
        String id = cell(row, Column.ID, same -> same, Integer.toString(rows));
        Owner owner = new Owner(text(row, Column.USER), text(row, Column.ACCOUNT));
        Job job = Job.of(id, text(row, Column.NAME), owner, submit, request, runTime, runTime)
                .withPartitions(cell(row, Column.PARTITION, List::of, List.<String>of()))
                .withPriority(cell(row, Column.PRIORITY, text -> (long) count(text), Job.NO_PRIORITY));
        history.add(job, limit, start);
    }

    private String text(Row row, Column column) {
        return row.text(found.getOrDefault(column, "no such column"));
    }

    private <T> T cell(Row row, Column column, Function<String, T> parser, T fallback) {
        return text(row, column).isEmpty()
                ? fallback
                : BadInputException.about(requireNonNull(found.get(column)), () -> parser.apply(text(row, column)));
    }

    private static int nodes(String text) {
        return text.matches("[A-Za-z].*") ? HostList.expand(text).size() : count(text);
    }

    private static int count(String text) {
        String digits = text.matches("\\d{1,3}([,.'\\h]\\d{3})+")
                ? text.replaceAll("\\D", "")
                : text.replaceFirst("[.,]0{1,2}$", "");
        if (!digits.matches("\\d{1,9}")) {
            throw new BadInputException("'" + text + "' is not a whole number");
        }
        return Integer.parseInt(digits);
    }

    private static String decimal(String text) {
        if (text.matches("[1-9]\\d{0,2}[,.]\\d{3}")) {
            throw new BadInputException("'" + text
                    + "' could be thousands or a fraction; write it with no separator, or with fewer decimals");
        }
        return text.replace(',', '.');
    }

    /** A date, a time of day, a Unix time, or how long after the beginning. */
    private long time(String text, Column column) {
        if (text.matches("\\d{10}")) {
            return Long.parseLong(text);
        }
        if (text.matches("[34]\\d{4}[.,]\\d+") && units.getOrDefault(column, "").isEmpty()) {
            throw new BadInputException(
                    "'" + text
                            + "' could be a spreadsheet's number for a date; format the column as dates, or put a unit such as (min) in its header");
        }
        if (text.matches("\\d{1,2}:\\d\\d(:\\d\\d)?")) {
            return Times.floor(TimeBase.DEFAULT_NOW, Times.DAY)
                    + Durations.parse(text.length() < 6 ? text + ":00" : text, 1);
        }
        return text.matches("\\+?\\d+([.,]\\d+)?|\\+?(\\d+ ?(d|h|min|m|s) ?)+")
                ? TimeBase.DEFAULT_NOW + duration(text.replace("+", ""), column)
                : stamps.parse(text);
    }

    private long duration(String text, Column column) {
        if (text.matches("\\d+:\\d\\d")) {
            warnings.add(
                    "Values such as 1:30 are read as hours and minutes, in the columns",
                    String.valueOf(found.get(column)));
            return Durations.parse(text + ":00", 1);
        }
        Matcher amount = AMOUNT.matcher(text);
        if (!amount.matches()) {
            return Durations.parse(text, 1);
        }
        String unit = Objects.requireNonNullElse(amount.group(2), units.getOrDefault(column, ""))
                .toLowerCase(Locale.ROOT);
        if (unit.isEmpty()) {
            warnings.add(
                    "Plain numbers are read as minutes, for want of a unit such as (h) or (s) in the header, in the columns",
                    String.valueOf(found.get(column)));
        }
        long each = Durations.parse("1" + (unit.isEmpty() ? 'm' : unit.charAt(0)), 1);
        return Durations.parse(Math.round(Double.parseDouble(decimal(amount.group(1))) * each) + "s", 1);
    }
}

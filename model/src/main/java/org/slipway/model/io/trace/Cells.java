package org.slipway.model.io.trace;

import static java.util.Objects.requireNonNullElse;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.Range;
import org.slipway.model.cluster.HostList;
import org.slipway.model.io.columns.Column;
import org.slipway.model.io.columns.JobColumns;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Stamps;
import org.slipway.model.message.BadInputException;
import org.slipway.model.resource.Memory;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;

/** Reads the counts, sizes, durations and times of one table of jobs, in the units of its columns. */
final class Cells {
    private static final Map<String, Double> SECONDS =
            Map.of("ms", 0.001, "s", 1.0, "min", 60.0, "h", 3600.0, "d", 86_400.0);
    private static final Pattern WITH_UNIT = Pattern.compile("(.*\\d)\\h?([A-Za-z]+)");
    private static final Pattern DAYS_AND_CLOCK =
            Pattern.compile("(?:(\\d{1,5})(?: days?,? |\\.|-))?(\\d{1,6}:\\d\\d:\\d\\d)(?:[.,]\\d+)?");
    private static final Pattern SPELLED = Pattern.compile("(?i)(\\d+\\h?[dhms][a-z]*\\h?){2,4}|\\d+-\\d+(:\\d\\d)?");
    private static final Pattern TIME_OF_DAY = Pattern.compile("(?i)\\d{1,2}:\\d\\d(:\\d\\d)?(\\h?[ap]m)?");
    private static final Pattern OFFSET = Pattern.compile("\\+.*|([\\d.,]+ ?(d|h|min|m|s) ?)+");

    /** Unix times from 1985 on, and the numbers that spreadsheets give to the days of 1982 to 2036. */
    private static final double FIRST_UNIX_TIME = 473_385_600;

    private static final Range<Double> SERIAL_DAYS = Range.of(30_000.0, 50_000.0);

    private final JobColumns header;
    private final Numbers numbers;
    private final Stamps stamps;
    private final Notes warnings;
    private final Map<Column, String> units = new EnumMap<>(Column.class);

    Cells(JobColumns header, char separator, Stamps stamps, Notes warnings) {
        this.header = header;
        this.stamps = stamps;
        this.warnings = warnings;
        List<Column> numeric = Stream.of(Column.values())
                .filter(column -> header.has(column) && !column.isText())
                .toList();
        numbers = new Numbers(
                header.sample().stream().flatMap(row -> numeric.stream().map(column -> row.get(header.place(column)))),
                separator);
        numeric.forEach(column -> units.put(column, header.unit(column)));
        inferUnit(Column.RUN, Column.START, Column.END);
        inferUnit(Column.WAIT, Column.SUBMIT, Column.START);
    }

    /** A duration with no unit has the one in which it is the time between two dates of its row. */
    private void inferUnit(Column length, Column from, Column to) {
        if (!header.has(length)
                || !header.has(from)
                || !header.has(to)
                || !unit(length).isEmpty()) {
            return;
        }
        List<String> votes = header.sample().stream()
                .flatMap(row -> unitOf(row, length, from, to).stream())
                .toList();
        Column.RUN.units().stream()
                .filter(unit -> Collections.frequency(votes, unit) * 2 > votes.size())
                .forEach(unit -> units.put(length, unit));
    }

    private Optional<String> unitOf(List<String> row, Column length, Column from, Column to) {
        Function<Column, String> cell = column -> row.get(header.place(column)).strip();
        try {
            double value = numbers.decimal(cell.apply(length));
            long between = instant(cell.apply(to)) - instant(cell.apply(from));
            return Column.RUN.units().stream()
                    .filter(unit -> between > 0 && Math.abs(value * seconds(unit) - between) <= between / 4.0)
                    .findFirst();
        } catch (BadInputException e) {
            // The row is reported when it is read.
            return Optional.empty();
        }
    }

    private String unit(Column column) {
        return units.getOrDefault(column, "");
    }

    private static double seconds(String unit) {
        return SECONDS.getOrDefault(unit, (double) Times.MINUTE);
    }

    long whole(String text) {
        return numbers.whole(text);
    }

    /** Nodes may be named instead, and part of a core is a core. */
    int count(String text, Column column) {
        if (column == Column.NODES && Character.isLetter(text.charAt(0)) && text.matches(".*\\d.*")) {
            return HostList.expand(text).size();
        }
        long count = unit(column).equals("milli") ? Times.ceiling(whole(text), 1000) / 1000 : whole(text);
        if (count >= 1_000_000_000) {
            throw new BadInputException("'" + text + "' is too many");
        }
        return (int) count;
    }

    long megabytes(String text) {
        Matcher own = WITH_UNIT.matcher(text);
        boolean hasUnit = own.matches();
        if (!hasUnit && unit(Column.MEMORY).isEmpty()) {
            warnings.add(
                    "Plain numbers are read as megabytes, for want of a unit such as (GB) in the header, in the columns",
                    header.name(Column.MEMORY));
        }
        double amount = numbers.decimal(hasUnit ? own.group(1) : text);
        return Memory.parse(
                String.format(Locale.ROOT, "%.6f", amount) + (hasUnit ? own.group(2) : unit(Column.MEMORY)));
    }

    /** A date, a time of day, a Unix time, or how long after the beginning. */
    long time(String text, Column column) {
        if (TIME_OF_DAY.matcher(text).matches()) {
            return Times.floor(TimeBase.DEFAULT_NOW, Times.DAY) + stamps.parse("1970-01-01 " + text);
        }
        if (OFFSET.matcher(text).matches()) {
            return TimeBase.DEFAULT_NOW + duration(text.replace("+", ""), column);
        }
        if (!Numbers.isNumber(text)) {
            return stamps.parse(text);
        }
        double value = numbers.decimal(text);
        if (value >= FIRST_UNIX_TIME && !(unit(column).equals("ms") && value < 1000 * FIRST_UNIX_TIME)) {
            return instant(text);
        }
        if (unit(column).isEmpty()
                && SERIAL_DAYS.contains(value)
                && (value != Math.rint(value) || allAreSerialDays(column))) {
            throw new BadInputException(
                    "'" + text
                            + "' could be a spreadsheet's number for a date; format the column as dates, or put a unit such as (min) in its header");
        }
        return TimeBase.DEFAULT_NOW + duration(text, column);
    }

    private boolean allAreSerialDays(Column column) {
        return header.sample().stream()
                .allMatch(row -> row.get(header.place(column)).strip().matches("[34]\\d{4}([.,]\\d+)?"));
    }

    /** A date, or a Unix time in seconds or milliseconds. */
    private long instant(String text) {
        if (!Numbers.isNumber(text)) {
            return stamps.parse(text);
        }
        if (text.matches("\\d[.,]\\d{0,8}[eE].*")) {
            throw new BadInputException(
                    "'" + text + "' is a time that has lost its last digits; format the column as whole numbers");
        }
        double value = numbers.decimal(text);
        double seconds = value >= 1000 * FIRST_UNIX_TIME ? value / 1000 : value;
        if (seconds < FIRST_UNIX_TIME || seconds > 10 * FIRST_UNIX_TIME) {
            throw new BadInputException("'" + text + "' is not a time; write 2026-03-01T14:58:48");
        }
        return (long) seconds;
    }

    long duration(String text, Column column) {
        if (Numbers.isNumber(text)) {
            if (unit(column).isEmpty()) {
                warnings.add(
                        "Plain numbers are read as minutes, for want of a unit such as (h) or (s) in the header, in the columns",
                        header.name(column));
            }
            return amount(text, unit(column));
        }
        if (text.matches("\\d+:\\d\\d")) {
            warnings.add("Values such as 1:30 are read as hours and minutes, in the columns", header.name(column));
            return Durations.parse(text + ":00", 1);
        }
        Matcher clock = DAYS_AND_CLOCK.matcher(text);
        if (clock.matches()) {
            return Durations.parse(requireNonNullElse(clock.group(1), "0") + "-" + clock.group(2), 1);
        }
        if (SPELLED.matcher(text).matches()) {
            return Durations.parse(
                    text.replaceAll("(?i)(?<=\\d)\\h?(d(?=ay)|h(?=ou?r|r)|m(?=in)|s(?=ec))[a-z]+", "$1"), 1);
        }
        Matcher own = WITH_UNIT.matcher(text);
        Optional<String> unit = own.matches() && Numbers.isNumber(own.group(1))
                ? column.unit(own.group(2)).or(() -> column.unit(own.group(2) + "s"))
                : Optional.empty();
        return unit.map(known -> amount(own.group(1), known))
                .orElseThrow(() ->
                        new BadInputException("'" + text + "' is not a duration; write 90m, 1d12h or 1-12:00:00"));
    }

    private long amount(String number, String unit) {
        double seconds = numbers.decimal(number) * seconds(unit);
        if (seconds > 100.0 * Times.YEAR) {
            throw new BadInputException("'" + number + "' is longer than 100 years");
        }
        return Math.round(seconds);
    }
}

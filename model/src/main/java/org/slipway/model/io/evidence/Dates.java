package org.slipway.model.io.evidence;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.io.text.Report;
import org.slipway.model.message.BadInputException;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;

/** Reads the dates of Maui and Torque, most of which have no year, and their durations. */
public final class Dates {
    /** As in {@code Thu Jul 12 09:38:18}, for a loose pattern. */
    public static final String STAMP = "(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun) [A-Z][a-z]{2} \\d{1,2} \\d\\d:\\d\\d:\\d\\d";

    /** As in {@code -1:03:59}. */
    public static final String SPAN = "(?:-?INFINITY|-?\\d+(?::\\d\\d){0,3})";

    /** With nothing else to go by, a date is in the last year up to this one in which it falls on its weekday. */
    private static final int LATEST_GUESS = 2026;

    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("MMM d HH:mm:ss uuuu", Locale.ENGLISH);

    private final int year;
    private final boolean guessed;

    /** The year is that of {@code now}, if given; else of a full date or a Unix time in the texts; else guessed. */
    Dates(List<String> texts, long now) {
        Optional<Integer> known = Optional.of(now)
                .filter(time -> time != Times.NONE)
                .map(Dates::yearOf)
                .or(() -> first(texts, STAMP + "(?: [A-Z]{2,5})? ((?:19|20)\\d\\d)\\b(?! \\S+ [A-Z][a-z]+\\w* \\d)")
                        .map(Integer::valueOf))
                .or(() -> first(texts, "\\b((?:19|20)\\d\\d)-\\d\\d-\\d\\dT").map(Integer::valueOf))
                .or(() -> first(texts, "(?:rectime=|time>|\\bS: )(\\d{9,10})\\b")
                        .map(seconds -> yearOf(Long.parseLong(seconds))));
        guessed = known.isEmpty();
        IntStream lately = IntStream.iterate(LATEST_GUESS, one -> one - 1).limit(40);
        year = known.orElseGet(() -> first(texts, "(" + STAMP + ")")
                .flatMap(stamp -> onItsWeekday(stamp, lately))
                .map(LocalDateTime::getYear)
                .orElse(LATEST_GUESS));
    }

    private static Optional<String> first(List<String> texts, String pattern) {
        return texts.stream()
                .flatMap(text -> Report.find(text, pattern).stream())
                .findFirst();
    }

    private static int yearOf(long time) {
        return TimeBase.CALENDAR.local(time).getYear();
    }

    private static Optional<LocalDateTime> onItsWeekday(String stamp, IntStream years) {
        String[] parts = stamp.strip().split("\\s+", -1);
        return years.boxed()
                .flatMap(one -> parsed(parts[1] + " " + Integer.parseInt(parts[2]) + " " + parts[3] + " " + one))
                .filter(date -> date.getDayOfMonth() == Integer.parseInt(parts[2])
                        && date.getDayOfWeek().name().regionMatches(true, 0, parts[0], 0, 3))
                .findFirst();
    }

    private static Stream<LocalDateTime> parsed(String text) {
        try {
            return Stream.of(LocalDateTime.parse(text, DAY));
        } catch (DateTimeException e) {
            return Stream.of();
        }
    }

    Optional<String> caveat() {
        return Optional.of("No year is given, so it is taken to be " + year + "; --now sets it")
                .filter(any -> guessed);
    }

    /** Reads a stamp, with or without a year after it, or a Unix time. */
    public long time(String text) {
        if (text.strip().matches("\\d{9,10}")) {
            return Long.parseLong(text.strip());
        }
        String stamp = Report.find(text, "(" + STAMP + ")")
                .orElseThrow(() ->
                        new BadInputException("'" + text.strip() + "' is not a date such as Thu Jul 12 09:38:18"));
        int near = Report.find(text, STAMP + "(?: [A-Z]{2,5})? (\\d{4})\\b")
                .map(Integer::valueOf)
                .orElse(year);
        return TimeBase.CALENDAR.instant(onItsWeekday(stamp, IntStream.of(near, near - 1, near + 1))
                .orElseThrow(() -> new BadInputException("'" + stamp.replaceAll("\\s+", " ")
                        + "' is no date in or next to " + near + "; give the time of the capture with --now")));
    }

    /** A time of Maui's log, such as {@code 05/05 09:51:27}. One that would be long before the last is in the next year. */
    public long logTime(String stamp, long last) {
        String[] parts = stamp.split("[/\\s]+", -1);
        int own = last == Times.NONE ? year : yearOf(last);
        LocalDate day = LocalDate.of(own, Integer.parseInt(parts[0]), Integer.parseInt(parts[1]));
        LocalDateTime time = day.atTime(LocalTime.parse(parts[2]));
        return TimeBase.CALENDAR.instant(
                TimeBase.CALENDAR.instant(time) + Times.YEAR / 2 < last ? time.plusYears(1) : time);
    }

    /** Reads {@code [[[DD:]HH:]MM:]SS} with a sign; {@code INFINITY} is a year. */
    public static long span(String text) {
        if (!text.matches(SPAN) || text.length() > 16) {
            throw new BadInputException("'" + text + "' is not a duration such as 4:00:00:00");
        }
        String[] parts =
                text.replace("-", "").replace("INFINITY", "365:00:00:00").split(":", -1);
        long[] units = {1, Times.MINUTE, Times.HOUR, Times.DAY};
        return (text.startsWith("-") ? -1 : 1)
                * IntStream.range(0, parts.length)
                        .mapToLong(i -> Long.parseLong(parts[parts.length - 1 - i]) * units[i])
                        .sum();
    }
}

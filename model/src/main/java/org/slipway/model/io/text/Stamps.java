package org.slipway.model.io.text;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slipway.model.message.BadInputException;
import org.slipway.model.time.TimeBase;

/** Reads dates as programs and spreadsheets spell them. One date of a file that settles day against month does so for all. */
public final class Stamps {
    private static final Pattern SLASHED =
            Pattern.compile("(?<![\\d/-])(\\d{1,2})([/-])(\\d{1,2})\\2\\d\\d(?:\\d\\d)?(?![\\d/-])");
    private static final Pattern CLOCK = Pattern.compile(
            "(?i)(?:,?\\s+|T)(\\d{1,2}):(\\d\\d)(?::(\\d\\d)(?:[.,]\\d+)?)?\\h*([ap]m)?\\s*(?:Z|UTC|[+-]\\d\\d(?::?\\d\\d)?)?");
    private static final Pattern PART = Pattern.compile("\\d+|[A-Za-z]{3,}");

    private final boolean dayFirst;
    private final boolean monthFirst;

    public Stamps(String sample) {
        dayFirst = SLASHED.matcher(sample).results().anyMatch(date -> Integer.parseInt(date.group(1)) > 12);
        monthFirst = SLASHED.matcher(sample).results().anyMatch(date -> Integer.parseInt(date.group(3)) > 12);
    }

    /** Of a whole file, which is read to its end only if its first dates leave the matter open. */
    public static Stamps of(Source source) {
        StringBuilder sample = new StringBuilder(source.head());
        Stamps early = new Stamps(sample.toString());
        if (early.dayFirst || early.monthFirst || !SLASHED.matcher(sample).find()) {
            return early;
        }
        int length = sample.length();
        source.watched(count -> {}).forEachLine((line, number) -> {
            Stamps own = sample.length() == length ? new Stamps(line) : early;
            if (own.dayFirst || own.monthFirst) {
                sample.append('\n').append(line);
            }
        });
        return new Stamps(sample.toString());
    }

    /** A zone is passed over, since times are the cluster's own. */
    public long parse(String text) {
        if (text.length() == 19 && text.charAt(10) == 'T' && text.charAt(4) == '-') {
            return TimeBase.CALENDAR.parse(text);
        }
        try {
            Matcher clock = CLOCK.matcher(text);
            if (!clock.find()) {
                return TimeBase.CALENDAR.instant(date(text).atStartOfDay());
            }
            int hour = Integer.parseInt(clock.group(1));
            hour = clock.group(4) == null ? hour : hour % 12 + (clock.group(4).equalsIgnoreCase("pm") ? 12 : 0);
            int minute = Integer.parseInt(clock.group(2));
            int second = Integer.parseInt(requireNonNullElse(clock.group(3), "0"));
            return TimeBase.CALENDAR.instant(date(clock.replaceFirst(" ")).atTime(hour, minute, second));
        } catch (DateTimeException | NumberFormatException e) {
            throw new BadInputException("'" + text + "' is not a time; write 2026-03-01T14:58:48", e);
        }
    }

    private LocalDate date(String text) {
        String bare = text.replaceFirst("(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*", "");
        List<String> parts =
                PART.matcher(bare).results().map(MatchResult::group).toList();
        if (parts.size() != 3) {
            throw new DateTimeException(text);
        }
        if (parts.get(0).matches("\\d{4}")) {
            return date(parts.get(0), parts.get(1), parts.get(2));
        }
        boolean numeric = (parts.get(0) + parts.get(1)).matches("\\d+") && !text.contains(".");
        int first = numeric ? Integer.parseInt(parts.get(0)) : 0;
        int second = numeric ? Integer.parseInt(parts.get(1)) : 0;
        if (dayFirst == monthFirst && first != second && Math.max(first, second) <= 12) {
            throw new BadInputException(
                    "in '" + text.strip() + "', either number could be the month; write dates as 2026-03-01");
        }
        boolean swapped = numeric
                ? second > 12 || (monthFirst && first <= 12)
                : !parts.get(0).matches("\\d+");
        return date(parts.get(2), parts.get(swapped ? 0 : 1), parts.get(swapped ? 1 : 0));
    }

    private static LocalDate date(String year, String month, String day) {
        if (!year.matches("\\d\\d|\\d{4}")) {
            throw new DateTimeException(year);
        }
        Month named = Stream.of(Month.values())
                .filter(one -> one.name().regionMatches(true, 0, month, 0, 3))
                .findFirst()
                .orElseGet(() -> Month.of(Integer.parseInt(month)));
        return LocalDate.of(Integer.parseInt(year) + (year.length() == 2 ? 2000 : 0), named, Integer.parseInt(day));
    }
}

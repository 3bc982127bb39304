package org.slipway.model.study.maintenance;

import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.format.TextStyle;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.slipway.model.message.BadInputException;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;

/**
 * When nodes may be down. A shift that passes midnight belongs to the day on which it begins.
 *
 * @param opens seconds after midnight
 * @param length of each day's shift
 */
public record WorkingHours(Set<DayOfWeek> days, long opens, long length) {
    public static final WorkingHours ALWAYS = new WorkingHours(EnumSet.allOf(DayOfWeek.class), 0, Times.DAY);

    private static final Pattern HOURS =
            Pattern.compile("([01]?\\d|2[0-3])(?::([0-5]\\d))? *- *([01]?\\d|2[0-4])(?::([0-5]\\d))?");
    private static final int WEEK = 7;

    public WorkingHours {
        days = Collections.unmodifiableSet(EnumSet.copyOf(days));
    }

    /** Reads {@code 08:00-18:00} and {@code mon-thu,sat}. What is blank sets no limit. */
    public static WorkingHours parse(String hours, String days) {
        Set<DayOfWeek> allowed = days.isBlank() ? ALWAYS.days : parseDays(days);
        if (hours.isBlank()) {
            return new WorkingHours(allowed, 0, Times.DAY);
        }
        Matcher span = HOURS.matcher(hours.strip());
        if (!span.matches() || seconds(span, 3) > Times.DAY) {
            throw new BadInputException("'" + hours + "' is not a span of hours; write 08:00-18:00, or 22-06");
        }
        long opens = seconds(span, 1);
        return new WorkingHours(allowed, opens, Math.floorMod(seconds(span, 3) - opens - 1, Times.DAY) + 1);
    }

    private static long seconds(Matcher span, int group) {
        String minutes = Objects.requireNonNullElse(span.group(group + 1), "0");
        return Long.parseLong(span.group(group)) * Times.HOUR + Long.parseLong(minutes) * Times.MINUTE;
    }

    private static Set<DayOfWeek> parseDays(String text) {
        Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);
        for (String part : text.split(",", -1)) {
            String[] ends = part.split("-", 2);
            DayOfWeek last = day(ends[ends.length - 1]);
            for (DayOfWeek day = day(ends[0]); day != last; day = day.plus(1)) {
                days.add(day);
            }
            days.add(last);
        }
        return days;
    }

    private static DayOfWeek day(String text) {
        String name = text.strip().toUpperCase(Locale.ROOT);
        return Stream.of(DayOfWeek.values())
                .filter(day -> name.length() >= 3 && day.name().startsWith(name))
                .findFirst()
                .orElseThrow(() -> new BadInputException("'" + text + "' is not a day; write mon-fri, or sat,sun"));
    }

    /** The first start, from a time on, of an outage that lies wholly within these hours; empty if it is too long for them. */
    OptionalLong firstStart(TimeBase clock, long from, long outage) {
        long midnight = clock.instant(clock.local(from).toLocalDate().atStartOfDay());
        return LongStream.rangeClosed(-1, WEEK + 1)
                .map(day -> Math.max(from, midnight + day * Times.DAY + opens))
                .filter(start -> allows(clock, start, start + outage))
                .findFirst();
    }

    public boolean allows(TimeBase clock, long start, long end) {
        long shift = lastOpening(clock, start);
        if (length < Times.DAY) {
            return worksOn(clock, shift) && end <= shift + length;
        }
        return LongStream.iterate(shift, day -> day < end, day -> day + Times.DAY)
                .limit(WEEK)
                .allMatch(day -> worksOn(clock, day));
    }

    private long lastOpening(TimeBase clock, long time) {
        return Times.floor(time + clock.origin() - opens, Times.DAY) - clock.origin() + opens;
    }

    /** The beginning of the shift that a time is in, so that none of it is wasted; or the time itself. */
    long wholeShift(TimeBase clock, long time) {
        long shift = lastOpening(clock, time);
        return length < Times.DAY && time < shift + length ? shift : time;
    }

    private boolean worksOn(TimeBase clock, long time) {
        return days.contains(clock.local(time).getDayOfWeek());
    }

    /** As in "08:00 to 18:00 on Mon, Tue". */
    public String describe() {
        String hours =
                length == Times.DAY && opens == 0 ? "any hour" : timeOfDay(opens) + " to " + timeOfDay(opens + length);
        return days.size() == WEEK
                ? hours
                : days.stream()
                        .map(day -> day.getDisplayName(TextStyle.SHORT, Locale.ENGLISH))
                        .collect(Collectors.joining(", ", hours + " on ", ""));
    }

    private static String timeOfDay(long seconds) {
        return LocalTime.ofSecondOfDay(seconds % Times.DAY).toString();
    }
}

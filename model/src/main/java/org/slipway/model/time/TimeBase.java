package org.slipway.model.time;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slipway.model.message.BadInputException;

/**
 * How a snapshot's instants are written: as local dates, or as seconds on a trace's own clock.
 *
 * @param origin the local time at a trace's second 0, for calendar axes
 */
public record TimeBase(boolean trace, long origin) {
    public static final TimeBase CALENDAR = new TimeBase(false, 0);

    /** For an input that tells no time: a Monday morning, 2026-01-05T09:00:00. */
    public static final long DEFAULT_NOW = 1_767_603_600;

    private static final Pattern SPOKEN = Pattern.compile(
            "(?:(today|tomorrow|mon|tue|wed|thu|fri|sat|sun)(?:s|[a-z]{0,3}day)?)?[ ,]*(?:([01]?\\d|2[0-3]):([0-5]\\d))?");
    private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss", Locale.ROOT);
    private static final DateTimeFormatter BRIEF = DateTimeFormatter.ofPattern("EEE d MMM HH:mm", Locale.ENGLISH);
    private static final DateTimeFormatter FULL =
            DateTimeFormatter.ofPattern("EEE d MMM uuuu HH:mm:ss", Locale.ENGLISH);

    /** As files and scripts have it; empty for {@link Times#NONE}. */
    public String format(long time) {
        if (time == Times.NONE) {
            return "";
        }
        return trace ? Long.toString(time) : STAMP.format(local(time));
    }

    /** To the minute, for people; empty for {@link Times#NONE}. */
    public String brief(long time) {
        return time == Times.NONE ? "" : BRIEF.format(local(time));
    }

    public String full(long time) {
        return FULL.format(local(time));
    }

    public LocalDateTime local(long time) {
        return LocalDateTime.ofEpochSecond(time + origin, 0, ZoneOffset.UTC);
    }

    public long instant(LocalDateTime local) {
        return local.toEpochSecond(ZoneOffset.UTC) - origin;
    }

    /** Reads a local date with or without a time of day or, on a trace's clock, a number of seconds. */
    public long parse(String text) {
        long printed = PrintedTimes.stamp(text);
        if (printed != Times.NONE) {
            return printed - origin;
        }
        String stamp = text.strip().replace(' ', 'T');
        if (trace && stamp.matches("-?\\d{1,11}")) {
            return Long.parseLong(stamp);
        }
        try {
            LocalDateTime local = LocalDateTime.parse(stamp.contains("T") ? stamp : stamp + "T00:00");
            if (local.getYear() < 0 || local.getYear() > 9999) {
                throw new BadInputException("the year of '" + text + "' must have four digits");
            }
            return instant(local);
        } catch (DateTimeParseException e) {
            String seconds = trace ? " or seconds on the trace's clock" : "";
            throw new BadInputException("'" + text + "' is not a time; write 2026-03-01T14:58:48" + seconds, e);
        }
    }

    /** Also reads {@code now} and offsets from it: {@code +2h}, {@code -30m}, {@code now+1d}; and the next {@code 09:00}, {@code tomorrow 09:00} or {@code Tue 08:00}. */
    public long parse(String text, long now) {
        String offset = text.strip().replaceFirst("(?i)^now\\s*", "");
        if (offset.isEmpty() && !text.isBlank()) {
            return now;
        }
        if (offset.startsWith("+") || offset.startsWith("-")) {
            return now + (offset.startsWith("+") ? 1 : -1) * Durations.parse(offset.substring(1), 1);
        }
        Matcher spoken = SPOKEN.matcher(text.strip().toLowerCase(Locale.ROOT));
        return !text.isBlank() && spoken.matches() ? next(spoken, now) : parse(text);
    }

    private long next(Matcher spoken, long now) {
        String day = Objects.requireNonNullElse(spoken.group(1), "");
        int hour = Integer.parseInt(Objects.requireNonNullElse(spoken.group(2), "0"));
        int minute = Integer.parseInt(Objects.requireNonNullElse(spoken.group(3), "0"));
        long time = instant(local(now).toLocalDate().atTime(hour, minute));
        if (day.startsWith("to")) {
            return day.equals("today") ? time : time + Times.DAY;
        }
        while (time < now
                || !local(time).getDayOfWeek().name().toLowerCase(Locale.ROOT).startsWith(day)) {
            time += Times.DAY;
        }
        return time;
    }
}

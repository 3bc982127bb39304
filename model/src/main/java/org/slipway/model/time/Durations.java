package org.slipway.model.time;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slipway.model.message.BadInputException;

/** Reads and writes durations. */
public final class Durations {
    private static final long LONGEST = 100 * Times.YEAR;
    private static final Pattern WITH_UNITS =
            Pattern.compile("(?:(\\d{1,9})d)?(?:(\\d{1,9})h)?(?:(\\d{1,9})m(?:in)?)?(?:(\\d{1,10})s)?");
    private static final Pattern CLOCK = Pattern.compile("(?:(\\d{1,9})-)?(\\d{1,10})(?::(\\d{1,9}))?(?::(\\d{1,9}))?");

    private Durations() {}

    /**
     * Reads {@code 1d12h}, {@code 90m}, or Slurm's {@code M:S}, {@code H:M:S}, {@code D-H}, {@code D-H:M} and
     * {@code D-H:M:S}.
     *
     * @param bareUnit the seconds in one unit of a plain number, which schedulers disagree on
     */
    public static long parse(String text, long bareUnit) {
        long printed = PrintedTimes.clock(text);
        if (printed != Times.NONE) {
            return printed;
        }
        String compact = text.replace(" ", "").toLowerCase(Locale.ROOT);
        Matcher clock = CLOCK.matcher(compact);
        Matcher units = WITH_UNITS.matcher(compact);
        long seconds;
        if (clock.matches()) {
            seconds = ofClock(clock, bareUnit);
        } else if (!compact.isEmpty() && units.matches()) {
            seconds = ofFourParts(units);
        } else {
            throw new BadInputException("'" + text + "' is not a duration; write 90m, 1d12h or 1-12:00:00");
        }
        if (seconds > LONGEST) {
            throw new BadInputException("'" + text + "' is longer than 100 years");
        }
        return seconds;
    }

    private static long ofClock(Matcher clock, long bareUnit) {
        if (clock.group(1) != null || clock.group(4) != null) {
            return ofFourParts(clock);
        }
        return clock.group(3) == null ? part(clock, 2) * bareUnit : part(clock, 2) * Times.MINUTE + part(clock, 3);
    }

    private static long ofFourParts(Matcher parts) {
        return part(parts, 1) * Times.DAY
                + part(parts, 2) * Times.HOUR
                + part(parts, 3) * Times.MINUTE
                + part(parts, 4);
    }

    private static long part(Matcher matcher, int group) {
        String digits = matcher.group(group);
        return digits == null ? 0 : Long.parseLong(digits);
    }

    /** Every non-zero unit, as {@link #parse} reads it back: {@code 1d2h30s}. */
    public static String exact(long seconds) {
        String text = unit(seconds / Times.DAY, "d")
                + unit(seconds % Times.DAY / Times.HOUR, "h")
                + unit(seconds % Times.HOUR / Times.MINUTE, "m")
                + unit(seconds % Times.MINUTE, "s");
        return text.isEmpty() ? "0s" : text;
    }

    /** The two largest units, for people: {@code 2h 10m}. */
    public static String brief(long seconds) {
        long step = seconds >= Times.DAY ? Times.HOUR : seconds >= Times.HOUR ? Times.MINUTE : 1;
        return exact(Times.floor(seconds + step / 2, step)).replaceAll("(?<=[a-z])(?=\\d)", " ");
    }

    /** Slurm's {@code D-HH:MM:SS}. */
    public static String clock(long seconds) {
        String days = seconds >= Times.DAY ? seconds / Times.DAY + "-" : "";
        long hours = seconds % Times.DAY / Times.HOUR;
        long minutes = seconds % Times.HOUR / Times.MINUTE;
        return String.format(Locale.ROOT, "%s%02d:%02d:%02d", days, hours, minutes, seconds % Times.MINUTE);
    }

    private static String unit(long count, String suffix) {
        return count == 0 ? "" : count + suffix;
    }
}

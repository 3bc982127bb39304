package org.slipway.model.io.slurm.records;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;

/**
 * What {@code sdiag} tells of backfill passes, and above all of the last.
 *
 * @param testMicros its time over the jobs that it tested; 0 if it tested none
 * @param began when, or {@link Times#NONE}
 * @param cutShort whether it may have ended for want of time, before the end of the queue
 * @param meanMillis how long the passes so far took on average, or -1 if that is not shown
 */
public record Sdiag(long testMicros, long began, boolean cutShort, long meanMillis) {
    public static final Sdiag NONE = new Sdiag(0, Times.NONE, false, -1);
    public static final String TITLE = "sdiag output at";

    private static final long MOST_MICROS = 100_000_000;
    private static final long MOST_MILLIS = 3_600_000;
    private static final Pattern WHEN =
            Pattern.compile("Last cycle when:\\s*\\w{3} (\\w{3}) +(\\d{1,2} [\\d:]{8} \\d{4})");
    private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("MMM d HH:mm:ss uuuu", Locale.ENGLISH);

    public static Sdiag parse(String text) {
        int section = text.indexOf("Backfilling stats");
        String backfill = section < 0 ? "" : text.substring(section);
        long tested = count(backfill, "Last depth cycle (try sched)", 0);
        // Releases before 23.11 do not count why passes end.
        long interrupted = count(backfill, "Timeout (bf_max_time)", 1) + count(backfill, "System state changed", 0);
        return new Sdiag(
                tested == 0 ? 0 : Math.min(MOST_MICROS, count(backfill, "Last cycle", 0) / tested),
                began(backfill),
                interrupted > 0 && count(backfill, "Last depth cycle", 0) < count(backfill, "Last queue length", 0),
                section < 0 ? -1 : Math.min(MOST_MILLIS, count(backfill, "Mean cycle", 0) / 1000));
    }

    private static long count(String text, String label, long fallback) {
        Matcher line =
                Pattern.compile(Pattern.quote(label) + ":\\s*(\\d{1,15})").matcher(text);
        return line.find() ? Long.parseLong(line.group(1)) : fallback;
    }

    /** Before the first pass, Slurm prints the year 1970 or 1969. */
    private static long began(String text) {
        Matcher when = WHEN.matcher(text);
        try {
            long time = when.find()
                    ? TimeBase.CALENDAR.instant(LocalDateTime.parse(when.group(1) + " " + when.group(2), STAMP))
                    : 0;
            return time > Times.DAY ? time : Times.NONE;
        } catch (DateTimeParseException e) {
            return Times.NONE;
        }
    }
}

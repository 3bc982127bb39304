package org.slipway.model.io.pbs;

import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slipway.model.io.text.Report;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.pbspro.PbsPro;
import org.slipway.model.time.TimeBase;
import org.slipway.model.workload.AdvanceReservation;

/** Reads the scheduler's file {@code dedicated_time}. No ordinary job may run during those times. */
final class DedicatedTimes {
    private static final String STAMP = "(\\d{1,2})/(\\d{1,2})/(\\d{4}|\\d\\d)\\h+(\\d{1,2}):(\\d\\d)";
    private static final Pattern LINE = Pattern.compile("(?m)^\\h*" + STAMP + "\\h+" + STAMP + "\\h*(?:#.*)?$");
    private static final Pattern FORMAT = Pattern.compile("(?m)^#\\h*MM/DD/YYYY HH:MM\\h+MM/DD/YYYY HH:MM");
    private static final int GROUPS_OF_A_STAMP = 5;

    private record Period(long start, long end) {}

    private final SortedSet<Period> periods =
            new TreeSet<>(Comparator.comparingLong(Period::start).thenComparingLong(Period::end));

    static boolean recognises(String head) {
        return LINE.matcher(head).find() || FORMAT.matcher(head).find();
    }

    void search(Report report) {
        report.forEach(LINE, line -> {
            Period period = new Period(time(line, 0), time(line, GROUPS_OF_A_STAMP));
            if (period.end() < period.start()) {
                throw new BadInputException("this dedicated time ends before it starts");
            }
            periods.add(period);
        });
    }

    private static long time(MatchResult line, int after) {
        IntUnaryOperator field = place -> Integer.parseInt(line.group(after + place));
        int year = field.applyAsInt(3);
        return TimeBase.CALENDAR.instant(LocalDateTime.of(
                year < 90 ? 2000 + year : year,
                field.applyAsInt(1),
                field.applyAsInt(2),
                field.applyAsInt(4),
                field.applyAsInt(5)));
    }

    /** A snapshot with those that are not over, as reservations of the whole machine. */
    Snapshot addedTo(Snapshot site) {
        Stream<AdvanceReservation> dedicated = periods.stream()
                .filter(period -> period.end() > Math.max(period.start(), site.now()))
                .map(period -> new AdvanceReservation(
                        PbsPro.DEDICATED,
                        period.start(),
                        period.end(),
                        site.cluster().all(),
                        false));
        return site.withReservations(
                Stream.concat(site.reservations().stream(), dedicated).toList());
    }
}

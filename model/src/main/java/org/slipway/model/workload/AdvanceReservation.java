package org.slipway.model.workload;

import java.time.DayOfWeek;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;

/** Nodes that an operator has set aside from {@code start} until {@code end}. Only jobs that name it may use them. */
public record AdvanceReservation(String name, long start, long end, NodeSet nodes, boolean maintenance, Repeat repeat) {
    /** A repeating reservation is followed this many times. */
    public static final int MOST_OCCURRENCES = 100;

    /** When it comes again. */
    public enum Repeat {
        NEVER,
        HOURLY,
        DAILY,
        WEEKDAY,
        WEEKEND,
        WEEKLY
    }

    public AdvanceReservation {
        if (end <= start) {
            throw new IllegalArgumentException("reservation " + name + " must end after it starts");
        }
    }

    public boolean overlaps(long from, long to) {
        return start < to && end > from;
    }

    public AdvanceReservation(String name, long start, long end, NodeSet nodes, boolean maintenance) {
        this(name, start, end, nodes, maintenance, Repeat.NEVER);
    }

    /** This one and its repeats, in order. */
    public Stream<AdvanceReservation> occurrences(TimeBase timeBase) {
        if (repeat == Repeat.NEVER) {
            return Stream.of(this);
        }
        long step = repeat == Repeat.HOURLY ? Times.HOUR : repeat == Repeat.WEEKLY ? 7 * Times.DAY : Times.DAY;
        return LongStream.iterate(start, time -> time + step)
                .filter(time -> time == start || fallsOn(timeBase.local(time).getDayOfWeek()))
                .limit(MOST_OCCURRENCES)
                .mapToObj(time -> new AdvanceReservation(name, time, time + end - start, nodes, maintenance, repeat));
    }

    private boolean fallsOn(DayOfWeek day) {
        boolean weekend = day == DayOfWeek.SATURDAY || day == DayOfWeek.SUNDAY;
        return repeat == Repeat.WEEKDAY ? !weekend : repeat != Repeat.WEEKEND || weekend;
    }
}

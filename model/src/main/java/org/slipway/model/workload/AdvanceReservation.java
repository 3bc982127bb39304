package org.slipway.model.workload;

import java.time.DayOfWeek;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.message.BadInputException;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;

/**
 * Nodes that an operator has set aside from {@code start} until {@code end}. Only jobs that name it may use them.
 *
 * @param created when the scheduler learns of it, or {@link Times#NONE} if it knows from the start
 */
public record AdvanceReservation(
        String name,
        long start,
        long end,
        NodeSet nodes,
        boolean maintenance,
        Repeat repeat,
        Terms terms,
        long created) {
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

    /** Slurm's flags, by their names there. */
    public enum Flag {
        /** Its jobs are bound neither to its nodes nor to its time. */
        FLEX,
        /** Its jobs are bound to its time only. */
        ANY_NODES,
        /** Jobs of its users may run in it without naming it. */
        MAGNETIC,
        /** Its jobs may use nodes that other reservations hold, maintenance aside. */
        OVERLAP,
        /** It stays as far ahead of the present as it is at the snapshot's time. */
        TIME_FLOAT
    }

    /** Its flags, and whom it is for. As in Slurm, a list of names that begin with a minus admits all but those. As in Maui, jobs with {@code access} need not keep off it. */
    public record Terms(Set<Flag> flags, List<String> users, List<String> accounts, List<Access> access) {
        public static final Terms PLAIN = new Terms(Set.of(), List.of(), List.of(), List.of());

        public Terms {
            flags = Collections.unmodifiableSet(new TreeSet<>(flags));
            users = List.copyOf(users);
            accounts = List.copyOf(accounts);
            access = List.copyOf(access);
        }

        boolean admits(Owner owner) {
            return !(users.isEmpty() && accounts.isEmpty())
                    && admits(users, owner.user())
                    && admits(accounts, owner.account());
        }

        private static boolean admits(List<String> names, String name) {
            return names.contains(name)
                    || names.stream().allMatch(one -> one.startsWith("-") && !one.equals("-" + name));
        }
    }

    public AdvanceReservation {
        if (end <= start) {
            throw new BadInputException("reservation " + name + " must end after it starts");
        }
    }

    public AdvanceReservation(String name, long start, long end, NodeSet nodes, boolean maintenance) {
        this(name, start, end, nodes, maintenance, Repeat.NEVER, Terms.PLAIN, Times.NONE);
    }

    public boolean overlaps(long from, long to) {
        return start < to && end > from;
    }

    public boolean has(Flag flag) {
        return terms.flags().contains(flag);
    }

    /** Whether a job may use its nodes as it would any others: one entry of its access must match, and every mandatory kind. */
    public boolean opensTo(Job job, String partition) {
        List<Access> matching = terms.access().stream()
                .filter(entry -> entry.matches(job, partition))
                .toList();
        return !matching.isEmpty()
                && terms.access().stream()
                        .filter(Access::mandatory)
                        .allMatch(needed -> matching.stream().anyMatch(entry -> entry.kind() == needed.kind()));
    }

    public boolean attracts(Owner owner) {
        return has(Flag.MAGNETIC) && terms.admits(owner);
    }

    /** Whether this reservation's jobs must keep off another's nodes. */
    public boolean yieldsTo(AdvanceReservation other) {
        return !other.name.equals(name) && !maintenance && (other.maintenance || !has(Flag.OVERLAP));
    }

    /** Those of some reservations that the scheduler knows at a time, each where it then is. */
    public static List<AdvanceReservation> seenAt(long time, long snapshotTime, List<AdvanceReservation> reservations) {
        return reservations.stream()
                .filter(one -> one.created <= time)
                .map(one -> one.has(Flag.TIME_FLOAT) ? one.startingAt(one.start + time - snapshotTime) : one)
                .toList();
    }

    /** Whether {@link #seenAt} always gives it as it is. */
    public boolean fixed() {
        return created == Times.NONE && !has(Flag.TIME_FLOAT);
    }

    private AdvanceReservation startingAt(long time) {
        return moved(time, time + end - start, nodes);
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
                .mapToObj(this::startingAt);
    }

    private boolean fallsOn(DayOfWeek day) {
        boolean weekend = day == DayOfWeek.SATURDAY || day == DayOfWeek.SUNDAY;
        return repeat == Repeat.WEEKDAY ? !weekend : repeat != Repeat.WEEKEND || weekend;
    }

    public AdvanceReservation on(NodeSet others) {
        return moved(start, end, others);
    }

    public AdvanceReservation moved(long from, long to, NodeSet others) {
        return new AdvanceReservation(name, from, to, others, maintenance, repeat, terms, created);
    }

    public AdvanceReservation renamed(String to, Terms changed) {
        return new AdvanceReservation(to, start, end, nodes, maintenance, repeat, changed, created);
    }
}

package org.slipway.model.schedulers.maui;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;

/** When one node has room for a job, as Maui scans it from a time on ({@code MJobGetSNRange}). */
final class NodeRanges {
    /** What is sought on the node. */
    interface Seeker {
        long limit();

        int cores();

        /** Its room beside what is held at a time. */
        int room(Ledger.Stretch nodes, long time);

        /** Whether it may use a reservation's nodes, if so many seconds of its limit lie inside. */
        boolean admitted(AdvanceReservation reservation, long overlap);
    }

    /** The end of a range that nothing ends. */
    static final long OPEN = Times.FOREVER;

    private final List<Range> ranges = new ArrayList<>();
    private final long from;
    private final long limit;

    /** When the first reservation that admits the job begins. */
    private long firstAdmission = Long.MAX_VALUE;

    /** The reservations are those on the node that have not ended. */
    NodeRanges(Seeker seeker, Ledger.Stretch nodes, List<AdvanceReservation> reservations, long from) {
        this.from = from;
        limit = seeker.limit();
        long barredUntil = from;
        long since = from;
        int room = 0;
        for (long time : changes(nodes, reservations)) {
            for (AdvanceReservation reservation : reservations) {
                if (reservation.end() > from && Math.max(from, reservation.start()) == time) {
                    boolean admitted =
                            seeker.admitted(reservation, overlap(reservation, room > 0 ? since : Times.NONE));
                    firstAdmission = admitted ? Math.min(firstAdmission, time) : firstAdmission;
                    barredUntil = admitted ? barredUntil : Math.max(barredUntil, reservation.end());
                }
            }
            int next = time < barredUntil ? 0 : seeker.room(nodes, time);
            // Where one job follows another, a rise that the job has no use for begins no range.
            boolean ignored = next > room
                    && room >= seeker.cores()
                    && nodes.held().stream().anyMatch(held -> held.start() == time);
            if (next != room && !ignored) {
                close(since, time, room);
                since = time;
                room = next;
            }
        }
        close(since, OPEN, room);
    }

    private SortedSet<Long> changes(Ledger.Stretch nodes, List<AdvanceReservation> reservations) {
        SortedSet<Long> times = new TreeSet<>();
        times.add(from);
        for (Ledger.Held held : nodes.held()) {
            times.add(held.start());
            times.add(held.end());
        }
        for (AdvanceReservation reservation : reservations) {
            times.add(reservation.start());
            times.add(reservation.end());
        }
        return times.tailSet(from);
    }

    /** The overlap is that of a start at the beginning of the range in hand; with none, all that is left counts. */
    private long overlap(AdvanceReservation reservation, long start) {
        long left = reservation.end() - Math.max(reservation.start(), from);
        long inside = start == Times.NONE ? left : Math.min(reservation.end(), start + limit) - reservation.start();
        return Math.min(limit, inside < 0 ? left : inside);
    }

    private void close(long start, long end, int room) {
        if (room > 0) {
            ranges.add(new Range(start, end, room));
        }
    }

    private boolean joinsPrevious(int place) {
        return place < ranges.size()
                && ranges.get(place).start() == ranges.get(place - 1).end();
    }

    private boolean freeAtOnce() {
        return !ranges.isEmpty() && ranges.get(0).start() == from;
    }

    /** The room that lasts the limit from the first moment on. */
    int room() {
        if (!freeAtOnce()) {
            return 0;
        }
        int room = ranges.get(0).cores();
        for (int place = 1; ranges.get(place - 1).end() < from + limit; place++) {
            if (!joinsPrevious(place)) {
                return 0;
            }
            room = Math.min(room, ranges.get(place).cores());
        }
        return room;
    }

    /**
     * Until when it is taken to stay free, for a node that has room. This is the oddity of the <em>short sight</em>:
     * beyond the limit only one rise in the free cores is followed, so the time can end where more come free.
     */
    long freeUntil() {
        int place = 1;
        while (joinsPrevious(place)
                && (ranges.get(place - 1).end() < from + limit
                        || (place == 1 && ranges.get(1).cores() >= ranges.get(0).cores()))) {
            place++;
        }
        return ranges.get(place - 1).end();
    }

    /** Whether a reservation on it admits the job. For a start now, the scan ends where the node is first taken. */
    boolean attracts(boolean now) {
        int place = 1;
        while (joinsPrevious(place)) {
            place++;
        }
        return firstAdmission <= (now ? ranges.get(place - 1).end() : OPEN);
    }

    /** When the job could start on it, each range with the least room that a start in it might meet ({@code MRLSFromA}). */
    List<Range> starts() {
        List<Range> starts = new ArrayList<>(ranges.size());
        for (int first = 0; first < ranges.size(); first++) {
            Range own = ranges.get(first);
            long end = own.end();
            int room = own.cores();
            for (int place = first + 1; joinsPrevious(place) && end - limit <= own.end(); place++) {
                end = ranges.get(place).end();
                room = Math.min(room, ranges.get(place).cores());
            }
            if (end - limit >= own.start()) {
                starts.add(new Range(own.start(), Math.min(own.end(), end - limit), room));
            }
        }
        return starts;
    }
}

package org.slipway.model.sched.availability;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Allocation;

/** Identical processors, of which only the number free matters. */
public final class PoolAvailability implements Availability.Inspectable {
    /** Over {@code [from, to)} so many cores came free, where there had been from {@code least} to {@code most}. */
    private record Gain(long from, long to, int cores, long least, long most) {
        static final Gain UNKNOWN = new Gain(-Times.FOREVER, Times.FOREVER, 0, 0, Integer.MAX_VALUE);

        /** Whether it may have made room for a promise where there was too little. */
        boolean helps(Booking promise) {
            return least < promise.cores() && promise.cores() <= most + cores && from < promise.start();
        }
    }

    private final Steps free;
    private final long window;
    private final long resolution;
    private final List<Booking> promises = new ArrayList<>();
    private final Failures failures = new Failures();

    /** A pass's first promise. It enters the steps only if something needs it there, and with a single reservation nothing does. */
    private @Nullable Booking lone;

    /** Since the last round of compression but one began. A kept promise can only move into one of them. */
    private final List<Gain> gains = new ArrayList<>(List.of(Gain.UNKNOWN));
    /** After this time the number free never falls, so a fit that lasts until then lasts for ever. */
    private long lastFall = Times.NONE;

    private long lastKeptFall = Times.NONE;
    private long now;
    private boolean closed;
    private int kept;
    /** How many of the gains came before the last round of compression began. */
    private int oldGains;

    /** Every advance reservation must cover all the processors. */
    public PoolAvailability(SearchContext context, long now) {
        int processors = context.hardware().up().size();
        this.free = new Steps(processors);
        this.window = context.window();
        this.resolution = context.resolution();
        this.now = now;

        for (AdvanceReservation reservation : context.reservations()) {
            free.add(now, reservation.start(), reservation.end(), -processors);
            lastKeptFall = Math.max(lastKeptFall, reservation.start());
        }
        lastFall = lastKeptFall;
    }

    @Override
    public void advance(long time) {
        now = time;
        free.forget(now);
        failures.forget();
    }

    @Override
    public boolean mightStart(SearchRequest request) {
        if (closed || free.amount(0, 0) < request.demand().cores() || failures.cover(request)) {
            return false;
        }
        if (lone != null) {
            return headroom().admits(request.demand().cores(), request.limit());
        }
        if (shortage(0, request, now, Times.FOREVER) < 0) {
            return true;
        }
        failures.add(request);
        return false;
    }

    /** With a lone promise, the number free falls only where that begins, so thousands of steps need no look. */
    @Override
    public Headroom headroom() {
        return lone == null
                ? Headroom.of(free.amount(0, 0))
                : new Headroom(
                        free.amount(0, 0),
                        Times.floor(lone.start(), resolution) - now,
                        free.amount(free.stepAt(lone.start()), 0) - lone.cores());
    }

    @Override
    public @Nullable Booking startNow(SearchRequest request) {
        return mightStart(request) ? Booking.of(request, now, Allocation.NONE) : null;
    }

    @Override
    public SearchResult search(SearchRequest request) {
        long start = earliest(request, request.opens(now), now + window, Times.FOREVER);
        return SearchResult.of(start == Times.NONE ? null : Booking.of(request, start, Allocation.NONE));
    }

    /** The first start within a span; from {@code ownFrom} on, the job's present booking provides for it. */
    private long earliest(SearchRequest request, long soonest, long latest, long ownFrom) {
        enterLone();
        int step = soonest <= now ? 0 : free.stepAt(soonest);
        while (true) {
            step = free.nextWith(step, request.demand().cores());
            long start = Math.max(Math.max(now, request.notBefore()), free.time(step));
            if (start > latest || step == free.size()) {
                return Times.NONE;
            }
            step = shortage(step, request, start, ownFrom);
            if (step < 0) {
                return start;
            }
        }
    }

    /** The first step in the way of a start in this step, which must itself have enough free; or -1. */
    private int shortage(int step, SearchRequest request, long start, long ownFrom) {
        long end = Math.min(Times.ceiling(start + request.limit(), resolution), ownFrom);
        return free.nextWithout(step + 1, request.demand().cores(), Math.min(end, lastFall + 1));
    }

    @Override
    public void promise(Booking booking) {
        enterLone();
        if (promises.isEmpty() && kept == 0 && lastKeptFall <= now && booking.start() > now) {
            lone = booking;
        } else {
            enter(booking);
        }
    }

    private void enterLone() {
        if (lone != null) {
            enter(lone);
            lone = null;
        }
    }

    private void enter(Booking promise) {
        promises.add(promise);
        book(promise);
    }

    @Override
    public void dropPromises() {
        for (int i = 0; i < promises.size(); i++) {
            Booking promise = promises.get(i);
            giveBack(promise.start(), end(promise), promise.cores());
        }
        promises.clear();
        lone = null;
        lastFall = lastKeptFall;
        closed = false;
        failures.forget();
    }

    @Override
    public void close(SearchRequest request) {
        closed = true;
    }

    @Override
    public void occupy(Booking booking) {
        // A promise that starts is withdrawn and at once taken again, so nothing was gained.
        Gain last = gains.size() > oldGains ? gains.get(gains.size() - 1) : Gain.UNKNOWN;
        if (last.from() == booking.start() && last.to() == end(booking) && last.cores() == booking.cores()) {
            gains.remove(gains.size() - 1);
        }
        lastKeptFall = Math.max(lastKeptFall, booking.start());
        book(booking);
    }

    @Override
    public void release(Booking booking) {
        giveBack(booking.start(), end(booking), booking.cores());
    }

    @Override
    public void keep(Booking promise) {
        enterLone();
        kept++;
        occupy(promise);
    }

    @Override
    public void withdraw(Booking promise) {
        kept--;
        release(promise);
    }

    private long end(Booking booking) {
        return Times.ceiling(booking.end(), resolution);
    }

    private void book(Booking booking) {
        lastFall = Math.max(lastFall, booking.start());
        free.add(now, booking.start(), end(booking), -booking.cores());
    }

    private void giveBack(long from, long to, int cores) {
        if (kept > 0 && to > Math.max(from, now)) {
            long least = Long.MAX_VALUE;
            long most = Long.MIN_VALUE;
            for (int step = free.stepAt(from); free.time(step) < to; step++) {
                least = Math.min(least, free.amount(step, 0));
                most = Math.max(most, free.amount(step, 0));
            }
            gains.add(new Gain(from, to, cores, least, most));
        }
        free.add(now, from, to, cores);
        failures.forget();
    }

    @Override
    public boolean beginCompression() {
        gains.subList(0, oldGains).clear();
        oldGains = gains.size();
        return oldGains > 0;
    }

    @Override
    public @Nullable Booking moveEarlier(SearchRequest request, Booking promise) {
        long soonest = Times.FOREVER;
        long latest = Times.NONE;
        for (int i = 0; i < gains.size(); i++) {
            Gain gain = gains.get(i);
            if (gain.helps(promise)) {
                soonest = Math.min(soonest, gain.from() - request.limit() - resolution);
                latest = Math.max(latest, Math.min(gain.to(), promise.start()) - 1);
            }
        }
        long start = latest < now ? Times.NONE : earliest(request, soonest, latest, promise.start());
        if (start == Times.NONE) {
            return null;
        }
        // Where the two bookings overlap, nothing changes.
        Booking moved = Booking.of(request, start, Allocation.NONE);
        free.add(now, start, Math.min(end(moved), promise.start()), -moved.cores());
        giveBack(Math.max(end(moved), promise.start()), end(promise), promise.cores());
        return moved;
    }

    @Override
    public FreeCapacity supply(SearchRequest request, long start) {
        enterLone();
        long least = Long.MAX_VALUE;
        for (int step = free.stepAt(start);
                free.time(step) < Times.ceiling(start + request.limit(), resolution);
                step++) {
            least = Math.min(least, Math.max(0, free.amount(step, 0)));
        }
        return new FreeCapacity((int) least, least);
    }

    @Override
    public boolean fitsAt(SearchRequest request, long start) {
        return supply(request, start).covers(request.demand());
    }

    @Override
    public long nextChange(SearchRequest request, long after) {
        enterLone();
        return free.time(free.stepAt(after) + 1);
    }

    @Override
    public void retrace(SearchRequest request, long until, Attempts attempts) {
        attempts.walk(this, request, now, Math.min(until, now + window + 1));
    }
}

package org.slipway.model.engine.availability;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Allocation;

/** Identical processors, of which only the number free matters. */
public final class PoolAvailability implements Availability.Keeping {
    private final Steps free;
    private final long window;
    private final long resolution;
    private final List<Booking> promises = new ArrayList<>();
    private final Failures failures;
    /** After this time the number free never falls, so a fit that lasts until then lasts for ever. */
    private long lastFall = Times.NONE;

    private long lastKeptFall = Times.NONE;
    private long now;
    private boolean closed;
    private boolean released = true;

    /** Every advance reservation must cover all the processors. */
    public PoolAvailability(Ground ground, long now) {
        int processors = ground.hardware().up().size();
        this.free = new Steps(processors);
        this.window = ground.window();
        this.resolution = ground.resolution();
        this.now = now;
        failures = new Failures(ground.demands());
        for (AdvanceReservation reservation : ground.reservations()) {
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
    public boolean mightStart(Ask ask) {
        if (closed || free.amount(0, 0) < ask.demand().cores() || failures.cover(ask)) {
            return false;
        }
        if (earliest(ask, now, Times.FOREVER) == now) {
            return true;
        }
        failures.add(ask);
        return false;
    }

    @Override
    public @Nullable Booking startNow(Ask ask) {
        return mightStart(ask) ? Booking.of(ask, now, Allocation.NONE) : null;
    }

    @Override
    public Search search(Ask ask) {
        long start = earliest(ask, now + window, Times.FOREVER);
        return Search.of(start == Times.NONE ? null : Booking.of(ask, start, Allocation.NONE));
    }

    /** The first start up to {@code latest}; from {@code ownFrom} on, the job's present booking provides for it. */
    private long earliest(Ask ask, long latest, long ownFrom) {
        int cores = ask.demand().cores();
        long start = now;
        long end = Math.min(Times.ceiling(start + ask.limit(), resolution), ownFrom);
        for (int step = 0; start <= latest && free.time(step) < end; step++) {
            if (free.amount(step, 0) < cores) {
                start = free.time(step + 1);
                end = Math.min(Times.ceiling(start + ask.limit(), resolution), ownFrom);
            } else if (free.time(step) >= lastFall || lastFall <= now) {
                break;
            }
        }
        return start <= latest ? start : Times.NONE;
    }

    @Override
    public void promise(Booking booking) {
        promises.add(booking);
        book(booking);
    }

    @Override
    public void dropPromises() {
        for (int i = 0; i < promises.size(); i++) {
            withdraw(promises.get(i));
        }
        promises.clear();
        lastFall = lastKeptFall;
        closed = false;
    }

    @Override
    public void close(Ask ask) {
        closed = true;
    }

    @Override
    public void occupy(Booking booking) {
        keep(booking);
    }

    @Override
    public void release(Booking booking) {
        withdraw(booking);
    }

    @Override
    public void keep(Booking promise) {
        lastKeptFall = Math.max(lastKeptFall, promise.start());
        book(promise);
    }

    private void book(Booking booking) {
        lastFall = Math.max(lastFall, booking.start());
        free.add(now, booking.start(), Times.ceiling(booking.end(), resolution), -booking.cores());
    }

    @Override
    public void withdraw(Booking promise) {
        long end = Times.ceiling(promise.end(), resolution);
        free.add(now, promise.start(), end, promise.cores());
        released |= end > now;
        failures.forget();
    }

    @Override
    public boolean beginCompression() {
        boolean any = released;
        released = false;
        return any;
    }

    @Override
    public @Nullable Booking moveEarlier(Ask ask, Booking promise) {
        long start = earliest(ask, promise.start() - 1, promise.start());
        if (start == Times.NONE) {
            return null;
        }
        Booking moved = Booking.of(ask, start, Allocation.NONE);
        withdraw(promise);
        keep(moved);
        return moved;
    }
}

package org.slipway.model.explain.why;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Reserving;
import org.slipway.model.policy.Settings;
import org.slipway.model.sched.Setup;
import org.slipway.model.sched.availability.Availability;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.FreeCapacity;
import org.slipway.model.sched.availability.SearchContext;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.Placement;
import org.slipway.model.time.Times;

/** One job against bookings that cannot move, to find which of them it waits for. */
final class BlockerSearch {
    /** Holds that are all needed out of the way for a start at a time. */
    record Blocking(List<Occupant> holds, long start) {
        static final Blocking NONE = new Blocking(List.of(), Times.NONE);
    }

    private final SearchRequest ask;
    private final long now;
    private final List<Occupant> holds;
    private final Availability.Inspectable free;

    BlockerSearch(Setup setup, long now, SearchRequest ask, List<Occupant> holds) {
        this.ask = ask;
        this.now = now;
        this.holds = holds;
        // Whatever the policy's own search can miss, this one is exact.
        Policy exact = setup.context
                .policy()
                .with(Settings.WINDOW.is(Settings.UNLIMITED))
                .with(Settings.RESOLUTION.is(1L))
                .with(Settings.RESERVING.is(Reserving.RESOURCES));
        Hardware hardware = setup.context.hardware();
        Placement placement = setup.placement(hardware, exact);
        SearchContext context = new SearchContext(
                hardware, placement, List.of(), now, exact, setup.context.blocks(), setup.context.onCounts());
        free = Availability.exact(context, now);
        holds.forEach(hold -> free.keep(hold.booking()));
    }

    FreeCapacity supplyNow(long seconds) {
        return free.supply(ask.lasting(seconds), now);
    }

    @Nullable
    Booking firstHole() {
        return free.search(ask).booking();
    }

    /** What keeps the job from starting before a booking of its own. The holds on that booking's nodes are looked at. */
    Blocking before(Booking own) {
        List<Occupant> there = holds.stream()
                .filter(hold -> own.allocation().nodes().isEmpty()
                        || hold.booking().allocation().meets(own.allocation()))
                .toList();
        // The last to make way sets the start, so the earlier start is sought where that one is in the way.
        long time = there.stream()
                .filter(hold -> hold.end() <= own.start())
                .max(Comparator.comparingLong(Occupant::end)
                        .thenComparing(Comparator.comparingLong(Occupant::start).reversed()))
                .map(last -> Math.max(ask.opens(now), last.start()))
                .orElse(ask.opens(now));
        if (time >= own.start()) {
            return Blocking.NONE;
        }
        List<Occupant> removed = remove(there, time);
        if (!free.fitsAt(ask, time)) {
            removed.forEach(hold -> free.keep(hold.booking()));
            removed = remove(holds, time);
        }
        return narrow(removed, time);
    }

    private List<Occupant> remove(List<Occupant> some, long time) {
        List<Occupant> removed = some.stream()
                .filter(hold -> hold.start() < ask.end(time) && hold.end() > time)
                .sorted(Comparator.comparingLong(Occupant::end))
                .collect(Collectors.toCollection(ArrayList::new));
        removed.forEach(hold -> free.withdraw(hold.booking()));
        return removed;
    }

    /** Puts back every hold that the fit survives, those that end first before the others, until the fit stays put. */
    private Blocking narrow(List<Occupant> removed, long time) {
        if (!free.fitsAt(ask, time)) {
            return Blocking.NONE;
        }
        removed.removeIf(hold -> {
            free.keep(hold.booking());
            boolean spared = free.fitsAt(ask, time);
            if (!spared) {
                free.withdraw(hold.booking());
            }
            return spared;
        });
        Booking earliest = firstHole();
        if (earliest != null && earliest.start() < time) {
            return narrow(removed, earliest.start());
        }
        return removed.isEmpty() ? Blocking.NONE : new Blocking(List.copyOf(removed), time);
    }
}

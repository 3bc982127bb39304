package org.slipway.model.explain.why;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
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
    record Blocking(List<Occupant> occupants, long start) {
        static final Blocking NONE = new Blocking(List.of(), Times.NONE);
    }

    private final SearchRequest request;
    private final long now;
    private final List<Occupant> occupants;
    private final Availability.Inspectable free;
    private final Map<Occupant, List<Booking>> claims;

    BlockerSearch(Setup setup, long now, SearchRequest request, List<Occupant> occupants) {
        this.request = request;
        this.now = now;
        this.occupants = occupants;
        // Whatever the policy's own search can miss, this one is exact.
        Policy exact = setup.context
                .policy()
                .with(Settings.WINDOW.is(Settings.UNLIMITED))
                .with(Settings.RESOLUTION.is(1L))
                .with(Settings.RESERVING.is(Reserving.RESOURCES));
        Hardware hardware = setup.context.hardware();
        Placement placement = setup.placement(hardware, exact);
        SearchContext context = new SearchContext(
                hardware,
                placement,
                List.of(),
                now,
                exact,
                setup.context.blocks(),
                setup.context.onCounts(),
                setup.context.keepsApart(),
                List.of(),
                null);
        free = Availability.exact(context, now);
        claims = new SeatClaims(setup, request.demand()).of(occupants);
        occupants.forEach(this::keep);
    }

    private void keep(Occupant occupant) {
        free.keep(occupant.booking());
        claims.getOrDefault(occupant, List.of()).forEach(free::keep);
    }

    private void withdraw(Occupant occupant) {
        free.withdraw(occupant.booking());
        claims.getOrDefault(occupant, List.of()).forEach(free::withdraw);
    }

    FreeCapacity freeNow(long seconds) {
        return free.supply(request.lasting(seconds), now);
    }

    @Nullable
    Booking firstHole() {
        return free.search(request).booking();
    }

    /** What keeps the job from starting before a booking of its own. The holds on that booking's nodes are looked at. */
    Blocking before(Booking own) {
        List<Occupant> there = occupants.stream()
                .filter(occupant -> own.allocation().nodes().isEmpty()
                        || occupant.booking().allocation().meets(own.allocation()))
                .toList();
        // The last to make way sets the start, so the earlier start is sought where that one is in the way.
        long time = there.stream()
                .filter(occupant -> occupant.end() <= own.start())
                .max(Comparator.comparingLong(Occupant::end)
                        .thenComparing(Comparator.comparingLong(Occupant::start).reversed()))
                .map(last -> Math.max(request.opens(now), last.start()))
                .orElse(request.opens(now));
        if (time >= own.start()) {
            return Blocking.NONE;
        }
        List<Occupant> removed = remove(there, time);
        if (!free.fitsAt(request, time)) {
            removed.forEach(this::keep);
            removed = remove(occupants, time);
        }
        return narrow(removed, time);
    }

    private List<Occupant> remove(List<Occupant> some, long time) {
        List<Occupant> removed = some.stream()
                .filter(occupant -> occupant.start() < request.end(time) && occupant.end() > time)
                .sorted(Comparator.comparingLong(Occupant::end))
                .collect(Collectors.toCollection(ArrayList::new));
        removed.forEach(this::withdraw);
        return removed;
    }

    /** Puts back every hold that the fit survives, those that end first before the others, until the fit stays put. */
    private Blocking narrow(List<Occupant> removed, long time) {
        if (!free.fitsAt(request, time)) {
            return Blocking.NONE;
        }
        removed.removeIf(occupant -> {
            keep(occupant);
            boolean spared = free.fitsAt(request, time);
            if (!spared) {
                withdraw(occupant);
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

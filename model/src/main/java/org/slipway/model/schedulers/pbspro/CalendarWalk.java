package org.slipway.model.schedulers.pbspro;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.SearchContext;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Allocation;

/** Goes through the calendar in fuzzy steps. Each takes the events up to the next multiple of a width, and stops at the last. */
final class CalendarWalk {
    /** A start or an end, of a job or else of a reservation or a reboot. */
    record Event(long time, boolean starts, Allocation held, boolean ofJob) {}

    private final List<Event> events = new ArrayList<>();
    private final long width;
    private int next;

    CalendarWalk(SearchContext context, Stream<Booking> bookings, long now) {
        width = context.policy().get(PbsProSettings.FUZZY);
        for (AdvanceReservation one : context.reservationsAt(now)) {
            Allocation held = PbsPro.isDedicatedTime(one)
                    ? Allocation.NONE
                    : Allocation.whole(one.nodes(), context.hardware().cluster());
            events.add(new Event(one.start(), true, held, false));
            events.add(new Event(one.end(), false, held, false));
        }
        context.reboots().forEach(reboot -> events.add(new Event(reboot.end(), false, Allocation.NONE, false)));
        bookings.forEach(booking -> {
            events.add(new Event(booking.start(), true, booking.allocation(), true));
            events.add(new Event(booking.end(), false, booking.allocation(), true));
        });
        events.removeIf(event -> event.time() <= now || event.time() >= Booking.NEVER);
        events.sort(Comparator.comparingLong(Event::time).thenComparing(Event::starts));
    }

    /** The time after the next step in which something ends, or {@link Times#FOREVER}. The events on the way are heard. */
    long nextTry(Consumer<Event> heard) {
        while (next < events.size()) {
            // The multiple is strictly later, so even a width of one second takes the events of two.
            long boundary = Times.floor(events.get(next).time(), width) + width;
            boolean ended = false;
            for (; next < events.size() && events.get(next).time() <= boundary; next++) {
                ended |= !events.get(next).starts();
                heard.accept(events.get(next));
            }
            if (ended) {
                return events.get(next - 1).time();
            }
        }
        return Times.FOREVER;
    }
}

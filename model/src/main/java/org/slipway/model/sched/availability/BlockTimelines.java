package org.slipway.model.sched.availability;

import java.util.Arrays;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.sched.placement.BlockCatalogue;
import org.slipway.model.time.Times;

/** When each midplane, node card and cable of a torus is taken. Every booking's end is rounded up to the resolution. */
final class BlockTimelines {
    /** How many bookings hold the resource whole. A running job and a reservation may both. */
    private static final int HOLDERS = 0;

    /** The parts that small blocks hold. They never overlap, so their bits can be added up. */
    private static final int PARTS = 1;

    private final int midplanes;
    private final long resolution;
    private final Steps[] steps;

    BlockTimelines(BlockCatalogue catalogue, long resolution) {
        this.resolution = resolution;
        midplanes = catalogue.midplanes();
        steps = new Steps[catalogue.resources()];
        Arrays.setAll(steps, resource -> new Steps(0, 0));
    }

    long end(SearchRequest request, long start) {
        return Times.ceiling(request.end(start), resolution);
    }

    /** Enters a booking ({@code sign} 1), or takes it out (-1). */
    void change(long now, Booking booking, int sign) {
        long end = Times.ceiling(booking.end(), resolution);
        Wiring wiring = booking.allocation().wiring();
        long[] changes =
                wiring.small() ? new long[] {0, sign * Integer.toUnsignedLong(wiring.parts())} : new long[] {sign, 0};
        booking.allocation().nodes().forEach(node -> steps[node].add(now, booking.start(), end, changes));
        wiring.cables().forEach(cable -> steps[midplanes + cable].add(now, booking.start(), end, changes));
    }

    private static int taken(Steps line, int step) {
        return line.amount(step, HOLDERS) > 0 ? Wiring.ALL_PARTS : (int) line.amount(step, PARTS);
    }

    /** The parts of a midplane that are taken at some time in {@code [from, to)}. */
    int takenDuring(int midplane, long from, long to) {
        Steps line = steps[midplane];
        int parts = 0;
        for (int step = line.stepAt(from); line.time(step) < to; step++) {
            parts |= taken(line, step);
        }
        return parts;
    }

    /** The first start up to {@code latest} from which some parts of a resource stay free for the job's limit, or a later time. */
    long firstFree(SearchRequest request, int resource, int parts, long from, long latest) {
        Steps line = steps[resource];
        long start = from;
        long end = end(request, start);
        for (int step = line.stepAt(start); start <= latest && line.time(step) < end; step++) {
            if ((taken(line, step) & parts) != 0) {
                start = line.time(step + 1);
                end = end(request, start);
            }
        }
        return start;
    }

    /** The next time at which a resource is more or less taken, or {@link Times#FOREVER}. */
    long nextChange(int resource, long after) {
        return steps[resource].time(steps[resource].stepAt(after) + 1);
    }
}

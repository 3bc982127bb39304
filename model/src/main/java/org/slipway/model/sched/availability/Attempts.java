package org.slipway.model.sched.availability;

import java.util.ArrayList;
import java.util.List;
import org.slipway.model.sched.availability.Attempt.Failure;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.time.Times;

/** The first few attempts of one search. */
public final class Attempts {
    private static final int MOST = 12;

    private final List<Attempt> kept = new ArrayList<>();
    private boolean more;

    /** Whether the search should go on reporting. */
    public boolean open() {
        return !more;
    }

    public void add(Attempt attempt) {
        more = kept.size() == MOST;
        if (!more) {
            kept.add(attempt);
        }
    }

    /** Tries each time before {@code until} at which more is free than just before, as the timelines have it now. */
    void walk(Availability.Inspectable availability, SearchRequest request, long from, long until) {
        Demand demand = request.demand();
        SearchRequest instant = request.lasting(1);
        long coresBefore = -1;
        for (long time = from; time < until && open(); time = availability.nextChange(request, time)) {
            FreeCapacity then = availability.supply(instant, time);
            if (then.cores() > coresBefore) {
                FreeCapacity lasting = then.covers(demand) ? availability.supply(request, time) : then;
                Failure shaped = lasting.covers(demand) ? Failure.NO_SHAPE : Failure.TOO_SHORT;
                Failure failure = then.covers(demand) ? shaped : Failure.TOO_FEW;
                add(new Attempt(time, failure, lasting.nodes(), lasting.cores(), Times.NONE));
            }
            coresBefore = then.cores();
        }
    }

    public List<Attempt> list() {
        return List.copyOf(kept);
    }

    /** Whether there were further ones. */
    public boolean more() {
        return more;
    }
}

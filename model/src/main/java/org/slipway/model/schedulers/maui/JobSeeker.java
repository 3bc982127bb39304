package org.slipway.model.schedulers.maui;

import java.util.List;
import java.util.stream.LongStream;
import org.slipway.model.resource.Resources;
import org.slipway.model.sched.availability.SearchContext;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.workload.Access;
import org.slipway.model.workload.AdvanceReservation;

/** A job, as the scan of a node sees it. */
record JobSeeker(SearchContext context, SearchRequest request, long limit) implements NodeRanges.Seeker {
    @Override
    public int cores() {
        return Math.max(1, request.demand().cores());
    }

    @Override
    public int room(Ledger.Stretch nodes, long time) {
        for (Ledger.Held held : nodes.held()) {
            if (context.keepsApart()
                    && held.start() <= time
                    && time < held.end()
                    && held.tenancy().excludes(request.tenancy())) {
                return 0;
            }
        }
        Hardware hardware = context.hardware();
        Resources size = hardware.size(nodes.from());
        Resources free = Ledger.free(size, nodes.held(), time);
        if (free.cores() <= 0) {
            return 0;
        }
        Demand demand = request.demand();
        long[] amounts = hardware.cluster().resources().vector(free, 1);
        int room = demand.capped(demand.allocator().room(size, hardware.layout(nodes.from()), amounts, 0));
        return room >= demand.leastUseful() ? room : 0;
    }

    /** A {@code TIMELIMIT} is held against the overlap, and not against the job's whole limit. */
    @Override
    public boolean admitted(AdvanceReservation reservation, long overlap) {
        if (!request.barredBy(reservation, reservation.start(), reservation.end())) {
            return true;
        }
        List<Access> access = reservation.terms().access();
        return access.stream().noneMatch(entry -> entry.mandatory() && entry.kind() != Access.Kind.TIMELIMIT)
                && timeLimits(reservation).anyMatch(most -> overlap <= most);
    }

    static LongStream timeLimits(AdvanceReservation reservation) {
        return reservation.terms().access().stream()
                .filter(entry -> entry.kind() == Access.Kind.TIMELIMIT)
                .mapToLong(entry -> Long.parseLong(entry.value()));
    }
}

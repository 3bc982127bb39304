package org.slipway.model.sched.placement;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.workload.Allocation;

/** Picks a job's nodes from an offer. It keeps no state, and leaves the offer as it is. */
public interface Placement {
    /** The nodes, or null if the job does not fit. */
    @Nullable
    NodeSet pick(Demand demand, Offer offer);

    /** The forms of an offer that are tried, in order. */
    default List<Offer> tries(Demand demand, Offer offer) {
        return List.of(offer);
    }

    /** What the job would hold after the first try that it fits, or null. */
    default @Nullable Allocation allocate(Demand demand, Offer offer, Hardware hardware) {
        for (Offer tried : tries(demand, offer)) {
            NodeSet nodes = pick(demand, tried);
            if (nodes != null) {
                return demand.allocate(nodes, tried, hardware);
            }
        }
        return null;
    }

    /** Adds to a plain placement what all have: constraints with counts, and ranges of nodes. */
    static Placement completing(Placement plain) {
        Placement counted = new CountedPlacement(plain);
        return new Placement() {
            @Override
            public @Nullable NodeSet pick(Demand demand, Offer offer) {
                // A job with a range of nodes takes as many as are on offer.
                int most = demand.request().grows()
                        ? Math.min(demand.maxNodes(), offer.nodes().count())
                        : 0;
                NodeSet grown = most > demand.minNodes() ? counted.pick(demand.on(most), offer) : null;
                return grown != null ? grown : counted.pick(demand, offer);
            }

            @Override
            public List<Offer> tries(Demand demand, Offer offer) {
                return plain.tries(demand, offer);
            }
        };
    }
}

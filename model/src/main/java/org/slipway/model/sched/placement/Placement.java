package org.slipway.model.sched.placement;

import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;

/** Picks a job's nodes from an offer. It keeps no state, and leaves the offer as it is. */
public interface Placement {
    /** The nodes, or null if the job does not fit. */
    @Nullable
    NodeSet pick(Demand demand, Offer offer);

    /** Adds to a plain placement what all have: constraints with counts, and ranges of nodes. */
    static Placement completing(Placement plain) {
        Placement placement = new CountedPlacement(plain);
        // A job with a range of nodes takes as many as are on offer.
        return (demand, offer) -> {
            int most = demand.request().grows()
                    ? Math.min(demand.maxNodes(), offer.nodes().count())
                    : 0;
            NodeSet grown = most > demand.minNodes() ? placement.pick(demand.on(most), offer) : null;
            return grown != null ? grown : placement.pick(demand, offer);
        };
    }
}

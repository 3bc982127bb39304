package org.slipway.model.sched.placement;

import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;

/** For constraints with counts: first takes so many nodes of each kind, then lets them be the job's required ones. */
final class CountedPlacement implements Placement {
    private final Placement plain;

    CountedPlacement(Placement plain) {
        this.plain = plain;
    }

    @Override
    public @Nullable NodeSet pick(Demand demand, Offer offer) {
        NodeSet taken = NodeSet.EMPTY;
        for (Candidates.Counted counted : demand.candidates().counted()) {
            NodeMask kind = offer.nodes().copy().retain(counted.nodes()).remove(taken);
            // The job's cores are asked for in proportion, so that these nodes can carry their part of them.
            int cores = (int) Math.max(
                    1,
                    (long) demand.cores()
                            * counted.count()
                            / Math.max(demand.minNodes(), Math.min(demand.maxNodes(), demand.cores())));
            NodeSet nodes = plain.pick(demand.part(cores, counted.count(), counted.count()), offer.within(kind));
            if (nodes == null) {
                return null;
            }
            taken = taken.union(nodes);
        }
        NodeSet required = taken.union(demand.required());
        return taken.isEmpty()
                ? plain.pick(demand, offer)
                : required.size() > demand.maxNodes() ? null : plain.pick(demand.requiring(required), offer);
    }
}

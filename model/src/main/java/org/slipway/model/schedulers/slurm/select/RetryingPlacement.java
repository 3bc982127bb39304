package org.slipway.model.schedulers.slurm.select;

import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.Offer;
import org.slipway.model.sched.placement.OrderedPlacement;
import org.slipway.model.sched.placement.Placement;
import org.slipway.model.schedulers.slurm.settings.SlurmVersion;
import org.slipway.model.schedulers.slurm.settings.SlurmVersion.Rule;

/** On shared nodes, Slurm follows a pick that fails with others, each without the fullest nodes that are left. */
final class RetryingPlacement implements Placement {
    private final Placement once;
    private final SlurmVersion version;

    RetryingPlacement(Placement once, SlurmVersion version) {
        this.once = once;
        this.version = version;
    }

    @Override
    public @Nullable NodeSet pick(Demand demand, Offer offer) {
        NodeSet picked = once.pick(demand, offer);
        return picked != null ? picked : pickWithoutFullest(demand, offer);
    }

    private @Nullable NodeSet pickWithoutFullest(Demand demand, Offer offer) {
        int[] spare = offer.nodes().toSet().minus(demand.required()).stream().toArray();
        if (OrderedPlacement.take(demand, offer, OrderedPlacement.sorted(spare, node -> -offer.room(node))) == null) {
            return null;
        }
        int[] fullestFirst = OrderedPlacement.sorted(spare, offer.room());
        Offer narrowed = offer.within(offer.nodes().copy());
        int left = offer.nodes().count();
        int dropped = 0;
        while (dropped < fullestFirst.length) {
            int fewest = offer.room(fullestFirst[dropped]);
            int allowed = version.has(Rule.DROPS_NODES_SINGLY) ? 1 : Math.max(left - demand.minNodes(), 1);
            for (;
                    allowed > 0 && dropped < fullestFirst.length && offer.room(fullestFirst[dropped]) == fewest;
                    allowed--) {
                narrowed.nodes().set(fullestFirst[dropped++], false);
                left--;
            }
            if (left < demand.minNodes()) {
                return null;
            }
            NodeSet picked = once.pick(demand, narrowed);
            if (picked != null) {
                return picked;
            }
        }
        return null;
    }
}

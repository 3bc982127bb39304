package org.slipway.model.schedulers.slurm.backfill;

import java.util.Comparator;
import java.util.List;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.sched.availability.Tenants;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.time.Times;

/**
 * What Slurm's backfill does about nodes that serve another user or label. It leaves them out until their last job has
 * ended, whoever's that is, and if too few would be left it waits for them.
 *
 * @param delays whether the attempt is given up for one at {@code retry}
 * @param retry when the soonest of the nodes that it looked at is clear, or {@link Times#FOREVER}
 */
record OwnerFilter(boolean delays, long retry) {
    private static final OwnerFilter NOTHING = new OwnerFilter(false, Times.FOREVER);

    /** Takes such nodes out of those that an attempt at a time may use. */
    static OwnerFilter apply(Cluster cluster, Tenants tenants, SearchRequest request, long time, NodeMask usable) {
        NodeSet barring = tenants.barring(request.tenancy(), usable);
        if (barring.isEmpty()) {
            return NOTHING;
        }
        List<Integer> latestFirst = barring.stream()
                .filter(node -> tenants.lastEnd(node) > time)
                .boxed()
                .sorted(Comparator.comparingLong(node -> -tenants.lastEnd(node)))
                .toList();
        // Drained nodes are still counted here, and are taken away only by the table.
        long drained = request.demand().candidates().allowed().stream()
                .filter(node -> cluster.node(node).state() == Node.State.DRAINED)
                .count();
        long spare = usable.count() + drained - request.demand().minNodes();
        long retry = Times.FOREVER;
        for (int node : latestFirst) {
            retry = tenants.lastEnd(node);
            if (spare-- <= 0 || request.demand().required().contains(node)) {
                return new OwnerFilter(true, retry);
            }
            usable.set(node, false);
        }
        return new OwnerFilter(false, retry);
    }
}

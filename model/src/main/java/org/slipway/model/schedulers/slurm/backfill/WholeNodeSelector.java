package org.slipway.model.schedulers.slurm.backfill;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.availability.Occupancy;
import org.slipway.model.sched.availability.SearchContext;
import org.slipway.model.sched.availability.Tenancy;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.sched.placement.Offer;
import org.slipway.model.time.Times;

/** As {@code select/linear}: running jobs are ended one at a time. */
final class WholeNodeSelector implements Selector {
    /** The nodes that become idle when a running job ends. */
    private record Release(long time, NodeSet nodes) {}

    private final SearchContext context;
    private final RunningJobs running;
    private final Occupancy occupancy;
    private final List<Release> releases = new ArrayList<>();
    private final NodeMask capable;
    private final NodeMask free;
    private long releasesAsOf = -1;

    WholeNodeSelector(SearchContext context, RunningJobs running, Occupancy occupancy) {
        this.context = context;
        this.running = running;
        this.occupancy = occupancy;
        capable = new NodeMask(context.hardware().nodes());
        free = new NodeMask(context.hardware().nodes());
    }

    @Override
    public @Nullable Fit select(
            Demand demand, Tenancy tenancy, NodeMask offered, long time, long next, long giveUpAfter) {
        refreshReleases();
        capable.assign(offered).retain(demand.candidates().capable());
        int count = free.assign(occupancy.idle()).retainAndCount(capable);
        int largest = Math.max(1, demand.capped(demand.candidates().largestRoom()));
        int fewest = Math.max(demand.minNodes(), (demand.cores() - 1) / largest + 1);
        Fit fit = count >= fewest ? pick(demand, Times.NONE) : null;
        for (int i = 0; fit == null && i < releases.size() && releases.get(i).time() <= giveUpAfter; i++) {
            Release release = releases.get(i);
            int gained = capable.count(release.nodes());
            if (gained > 0) {
                free.add(release.nodes());
                count += gained;
                fit = count >= fewest ? pick(demand, release.time()) : null;
            }
        }
        return fit;
    }

    private @Nullable Fit pick(Demand demand, long moment) {
        Offer offer = Offer.ofEmpty(free.retain(capable), demand, context.hardware());
        NodeSet nodes = context.placement().pick(demand, offer);
        return nodes == null ? null : new Fit(moment, nodes, () -> demand.allocate(nodes, offer, context.hardware()));
    }

    /** Jobs from the snapshot may share a node, which only the last of them frees. */
    private void refreshReleases() {
        if (releasesAsOf == running.changes()) {
            return;
        }
        releasesAsOf = running.changes();
        releases.clear();
        NodeMask heldLater = free.clear();
        for (int i = running.size() - 1; i >= 0; i--) {
            NodeSet nodes = running.nodes(i);
            releases.add(
                    new Release(running.end(i), heldLater.count(nodes) == 0 ? nodes : nodes.minus(heldLater.toSet())));
            heldLater.add(nodes);
        }
        Collections.reverse(releases);
    }
}

package org.slipway.model.schedulers.slurm.backfill;

import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.availability.Occupancy;
import org.slipway.model.sched.availability.SearchContext;
import org.slipway.model.sched.availability.Tenancy;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.sched.placement.Offer;
import org.slipway.model.schedulers.slurm.settings.SlurmVersion.Rule;
import org.slipway.model.time.Times;

/** As {@code select/linear}: running jobs are ended one at a time. */
final class WholeNodeSelector implements Selector {
    private final SearchContext context;
    private final RunningJobs running;
    private final Releases releases;
    private final NodeMask capable;
    private final NodeMask free;
    private final @Nullable IdleNodes idleNodes;

    WholeNodeSelector(SearchContext context, BackfillRules rules, RunningJobs running, Occupancy occupancy) {
        this.context = context;
        this.running = running;
        releases = new Releases(running, occupancy);
        capable = new NodeMask(context.hardware().nodes());
        free = new NodeMask(context.hardware().nodes());
        // Where clashes are tested first, a fit after the next attempt still tells the search where to go on.
        idleNodes = rules.has(Rule.CLASH_TESTED_FIRST) ? null : time -> releases.idleAfter(running.endedBy(time), free);
    }

    @Override
    public @Nullable Fit select(
            Demand demand, Tenancy tenancy, NodeMask offered, long time, long next, long giveUpAfter) {
        capable.assign(offered).retain(demand.candidates().capable());
        int largest = Math.max(1, demand.capped(demand.candidates().largestRoom()));
        int fewest = Math.max(demand.minNodes(), (demand.cores() - 1) / largest + 1);
        int most = running.endedBy(giveUpAfter);
        if (releases.idleAfter(most, free).countShared(capable) < fewest) {
            return null;
        }
        int first = releases.tooFewBefore(capable, fewest, most);
        int count = releases.idleAfter(first, free).retainAndCount(capable);
        Fit fit = count >= fewest ? pick(demand, Times.NONE) : null;
        for (int job = first; fit == null && job < most; job++) {
            int gained = capable.count(releases.freedBy(job));
            if (gained > 0) {
                free.add(releases.freedBy(job));
                count += gained;
                fit = count >= fewest ? pick(demand, running.end(job)) : null;
            }
        }
        return fit;
    }

    @Override
    public @Nullable IdleNodes idleNodes(Demand demand) {
        return idleNodes;
    }

    private @Nullable Fit pick(Demand demand, long moment) {
        Offer offer = Offer.ofEmpty(free.retain(capable), demand, context.hardware());
        NodeSet nodes = context.placement().pick(demand, offer);
        return nodes == null ? null : new Fit(moment, nodes, () -> demand.allocate(nodes, offer, context.hardware()));
    }
}

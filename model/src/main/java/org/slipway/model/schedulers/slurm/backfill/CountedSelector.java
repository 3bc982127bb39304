package org.slipway.model.schedulers.slurm.backfill;

import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.availability.Tenancy;
import org.slipway.model.sched.placement.Candidates;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.Interiors;
import org.slipway.model.sched.placement.NodeLoad;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.sched.placement.Offer;
import org.slipway.model.time.Times;

/**
 * Slurm's backfill for constraints with counts. Each kind of node is selected on its own, for the whole job's cores,
 * and the latest of them sets the start. When the remaining nodes come free is not looked at, and a later kind that is
 * not on offer is made up with nodes of any kind, so the promise may be one that the job cannot start on.
 */
final class CountedSelector implements Selector {
    private final Selector plain;
    private final Hardware hardware;

    CountedSelector(Selector plain, Hardware hardware) {
        this.plain = plain;
        this.hardware = hardware;
    }

    @Override
    public @Nullable Fit select(
            Demand demand, Tenancy tenancy, NodeMask offered, long time, long next, long giveUpAfter) {
        if (demand.candidates().counted().isEmpty()) {
            return plain.select(demand, tenancy, offered, time, next, giveUpAfter);
        }
        NodeSet taken = NodeSet.EMPTY;
        long moment = Times.NONE;
        for (Candidates.Counted counted : demand.candidates().counted()) {
            NodeMask kind = offered.copy().retain(counted.nodes()).remove(taken);
            Demand part = demand.part(demand.cores(), counted.count(), demand.maxNodes());
            Fit fit =
                    kind.count() < counted.count() ? null : plain.select(part, tenancy, kind, time, next, giveUpAfter);
            if (fit == null && (taken.isEmpty() || taken.size() >= demand.minNodes())) {
                return null;
            }
            if (fit == null) {
                break;
            }
            taken = taken.union(fit.nodes());
            moment = Math.max(moment, fit.moment());
        }
        if (taken.size() < demand.minNodes()) {
            Demand rest =
                    demand.part(demand.cores(), demand.minNodes() - taken.size(), demand.maxNodes() - taken.size());
            Fit fit = plain.select(rest, tenancy, offered.copy().remove(taken), time, next, Times.FOREVER);
            if (fit == null) {
                return null;
            }
            taken = taken.union(fit.nodes());
        }
        NodeSet nodes = taken;
        return new Fit(
                moment,
                nodes,
                () -> demand.allocate(
                        nodes,
                        new Offer(
                                offered,
                                node -> demand.emptyRoom(node, hardware),
                                0,
                                NodeLoad.UNKNOWN,
                                Interiors.empty(hardware)),
                        hardware));
    }

    @Override
    public @Nullable IdleNodes idleNodes(Demand demand) {
        return demand.candidates().counted().isEmpty() ? plain.idleNodes(demand) : null;
    }
}

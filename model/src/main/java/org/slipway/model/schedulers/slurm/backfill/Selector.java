package org.slipway.model.schedulers.slurm.backfill;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.availability.Tenancy;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.workload.Allocation;

/** Slurm's node selector. It ends running jobs, in order, until a job fits, and knows nothing of promises. */
interface Selector {
    /**
     * When a job first fits the offered nodes, and where.
     *
     * @param moment may be before the time that was asked about
     */
    record Fit(long moment, NodeSet nodes, Supplier<Allocation> allocation) {}

    /**
     * For a job that can only use idle nodes, and only those that are idle by the next attempt: what tells which those are.
     * For any other it is null.
     */
    default @Nullable IdleNodes idleNodes(Demand demand) {
        return null;
    }

    /** Jobs for which the same nodes are idle get the same one. */
    interface IdleNodes {
        /** No fewer than the nodes that are idle by a time. The mask is not to be changed, and is good until the next call. */
        NodeMask by(long time);
    }

    /**
     * Tries a job on some nodes, for an attempt at {@code time} that will be followed by one at {@code next}.
     *
     * @param giveUpAfter no fit later than this is of use
     */
    @Nullable
    Fit select(Demand demand, Tenancy tenancy, NodeMask offered, long time, long next, long giveUpAfter);
}

package org.slipway.model.explain.steps;

import java.util.Optional;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.policy.Settings;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;

/**
 * EASY backfill's two figures. A job may start now if it ends by the shadow time, or needs no more than the spare nodes.
 *
 * @param time when the one promised job starts
 * @param spare the nodes that are then neither its own nor held by a job under way
 */
public record Shadow(int job, long time, NodeSet spare) {
    /** Empty unless the policy makes just one promise, and the plan has it. */
    public static Optional<Shadow> of(Run run, Plan plan) {
        boolean single = run.snapshot().policy().get(Settings.DEPTH) == 1;
        return plan.promises().findFirst().filter(any -> single).map(promise -> {
            NodeSet others = run.clusterAt(plan.at()).up().minus(promise.nodes());
            NodeSet spare = plan.underWay()
                    .filter(slot -> slot.end() > promise.start())
                    .map(Plan.Slot::nodes)
                    .reduce(others, NodeSet::minus);
            return new Shadow(promise.job(), promise.start(), spare);
        });
    }
}

package org.slipway.model.schedulers.textbook;

import static org.slipway.model.sched.placement.OrderedPlacement.sorted;

import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.OrderedPlacement;
import org.slipway.model.sched.placement.Placement;
import org.slipway.model.workload.Job;

/** The simple orders in which jobs and nodes are taken. */
final class Orders {
    private Orders() {}

    /** Empty where jobs go by priority. Ties go to the earlier submission. */
    static Optional<ToDoubleFunction<Job>> ofJobs(Policy policy) {
        return switch (policy.get(Settings.ORDER)) {
            case ARRIVAL -> Optional.of(job -> 0);
            case SHORTEST -> Optional.of(job -> (double) job.limit());
            case LONGEST -> Optional.of(job -> (double) -job.limit());
            case SMALLEST -> Optional.of(job -> job.request().cores());
            case LARGEST -> Optional.of(job -> -job.request().cores());
            default -> Optional.empty();
        };
    }

    static Placement ofNodes(Hardware hardware, Policy policy) {
        OrderedPlacement.Preference preference = switch (policy.get(Settings.NODE_ORDER)) {
            case LAST -> (nodes, offer) -> sorted(nodes, node -> -node);
            case FULLEST -> (nodes, offer) -> sorted(nodes, offer.room());
            case EMPTIEST -> (nodes, offer) -> sorted(nodes, node -> -offer.room(node));
            default -> (nodes, offer) -> nodes;
        };
        return new OrderedPlacement(preference.lightestFirst(hardware));
    }
}

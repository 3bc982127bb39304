package org.slipway.model.schedulers.slurm.select;

import java.util.ArrayList;
import java.util.List;
import org.slipway.model.cluster.Partition;
import org.slipway.model.resource.NodeSpace;
import org.slipway.model.resource.Resource;
import org.slipway.model.sched.availability.Tenancy;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.Interiors;
import org.slipway.model.sched.placement.Offer;

/**
 * The forms in which {@code select/cons_tres} offers nodes to a job. One that shares cores is offered those that are
 * idle, and then those that each row of its partition lacks. Cores that are only lent come after those that are idle. One
 * with GPUs is first kept to their sockets.
 */
final class SlurmTries {
    /** Part of each node, and the whole from which it was cut. */
    record Narrowed(Interiors whole, Interiors part) implements Interiors {
        @Override
        public NodeSpace of(int node) {
            return part.of(node);
        }
    }

    private SlurmTries() {}

    static List<Offer> of(Hardware hardware, Demand demand, Offer offer) {
        Partition partition = hardware.cluster().partitions().get(demand.partition());
        List<Offer> byCores = List.of(offer);
        if (Tenancy.sharesCores(demand.request(), partition)) {
            byCores = new ArrayList<>(List.of(offer.narrowed(demand, offer.interiors())));
            for (CoreRow row : CoreRow.pack(
                    offer.interiors().sharing(partition.name()),
                    partition.sharing().jobsPerCore())) {
                byCores.add(offer.narrowed(
                        demand,
                        node -> offer.interiors()
                                .of(node)
                                .withCores(row.lacking(node, hardware.size(node).cores()))));
            }
        }
        if (!offer.interiors().lent().isEmpty()) {
            byCores = new ArrayList<>(byCores);
            byCores.add(0, offer.narrowed(demand, node -> unlent(offer.interiors(), node)));
        }
        Resource device = demand.allocator().device();
        if (device == null || demand.allocator().whole() || !hardware.bindsGpus()) {
            return byCores;
        }
        List<Offer> tries = new ArrayList<>();
        for (Offer one : byCores) {
            Interiors near = node -> demand.allocator()
                    .near(one.interiors().of(node), demand.request().total(device));
            tries.add(one.narrowed(demand, new Narrowed(one.interiors(), near)));
            tries.add(one);
        }
        return tries;
    }

    private static NodeSpace unlent(Interiors nodes, int node) {
        NodeSpace space = nodes.of(node);
        return space.withFirstCores(space.freeCores() - nodes.lent().getOrDefault(node, 0));
    }
}

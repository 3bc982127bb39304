package org.slipway.model.schedulers.slurm.select;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntToLongFunction;
import org.slipway.model.resource.GpuTerms;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.NodeSpace;
import org.slipway.model.resource.Resource;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.Interiors;
import org.slipway.model.sched.placement.Offer;
import org.slipway.model.sched.placement.Unready;
import org.slipway.model.sched.placement.Weights;

/**
 * Slurm's order of nodes for one job. Those that are up come before those that are switched off, and then the lighter
 * first. Within a weight, those that are to reboot come last, and those that can give it more of its GPUs first.
 */
final class SchedulingWeights {
    private static final int MOST_GPUS = 255;
    private static final long SWITCHED_OFF = 2L << Integer.SIZE;

    private SchedulingWeights() {}

    static Weights of(Hardware hardware, Demand demand, Offer offer, boolean shared) {
        Unready unready = offer.unready();
        IntToLongFunction own =
                unready == null ? hardware::weight : node -> weight(hardware.weight(node), unready, node);
        Resource device = demand.allocator().device();
        NodeNeed need = demand.request().need();
        boolean sameEverywhere = need.perNode().gpus() > 0
                && !demand.allocator().countsGpus()
                && !demand.allocator().whole()
                && !hardware.bindsGpus();
        if (device == null || device.family() != Resource.GPUS || !shared || sameEverywhere) {
            return unready != null
                    ? new Weights(own)
                    : hardware.weighted() ? new Weights(own, hardware::alikeUntil) : Weights.EQUAL;
        }
        Interiors nodes =
                offer.interiors() instanceof SlurmTries.Narrowed narrowed ? narrowed.whole() : offer.interiors();
        Map<Integer, Long> known = new HashMap<>();
        return new Weights(node -> known.computeIfAbsent(
                node, first -> (own.applyAsLong(node) << Byte.SIZE) - nearGpus(demand, device, nodes.of(node))));
    }

    private static long weight(long configured, Unready unready, int node) {
        return 2 * configured
                + (unready.rebooting().has(node) ? 1 : 0)
                + (unready.asleep().has(node) ? SWITCHED_OFF : 0);
    }

    /** The GPUs beside free cores, as far as the job wants them and the node has their cores and memory. */
    private static long nearGpus(Demand demand, Resource device, NodeSpace space) {
        NodeNeed need = demand.request().need();
        GpuTerms terms = need.gpus();
        boolean byNode = need.perNode().gpus() > 0 && !demand.allocator().countsGpus();
        long wanted = demand.allocator().whole()
                ? MOST_GPUS
                : byNode ? need.perNode().gpus() : demand.request().gpus();
        long gpus = Math.min(Math.min(wanted, MOST_GPUS), space.nearCores(device));
        gpus = terms.coresEach() > 0 ? Math.min(gpus, space.freeCores() / terms.coresEach()) : gpus;
        return terms.memoryEachMb() > 0 ? Math.min(gpus, space.usable().memoryMb() / terms.memoryEachMb()) : gpus;
    }
}

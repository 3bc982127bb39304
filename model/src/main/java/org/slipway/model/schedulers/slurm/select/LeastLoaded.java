package org.slipway.model.schedulers.slurm.select;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.slipway.model.resource.NodeLayout;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.Offer;
import org.slipway.model.sched.placement.Weights;
import org.slipway.model.time.Times;

/** {@code LLN}: within a weight, the nodes with the greatest share of all their cores free, specialised ones included. */
final class LeastLoaded {
    private record Load(int node, long weight, long free, long all) {
        boolean emptierThan(Load other) {
            return free * other.all > other.free * all;
        }
    }

    private LeastLoaded() {}

    /** The first of some nodes in that order, as many as the job needs. */
    static int[] order(Hardware hardware, Demand demand, Offer offer, int[] nodes) {
        Weights weights = SchedulingWeights.of(hardware, demand, offer, true);
        List<Load> left = new ArrayList<>(IntStream.of(nodes)
                .mapToObj(node -> load(hardware, offer, node, weights.of(node)))
                .sorted(Comparator.comparingLong(Load::weight))
                .toList());
        IntStream.Builder order = IntStream.builder();
        int count = demand.required().size();
        long room = demand.required().stream().mapToLong(offer::room).sum();
        for (Load last = null;
                !left.isEmpty() && count < demand.maxNodes() && !demand.coveredBy(count, room);
                count++) {
            last = left.remove(emptiest(left, last != null && last.weight == left.get(0).weight ? last.free : -1));
            order.add(last.node);
            room += offer.room(last.node);
        }
        return order.build().toArray();
    }

    private static Load load(Hardware hardware, Offer offer, int node, long weight) {
        NodeLayout layout = hardware.layout(node);
        int cores = hardware.size(node).cores();
        int free = offer.interiors().freeCores(node);
        return new Load(
                node,
                weight,
                layout.wholeSockets() && free < cores ? Times.floor(free, layout.grain()) : free,
                cores + layout.specialised());
    }

    /** Slurm stops looking at a better node that has as many cores free as the last one taken, whatever its size. */
    private static int emptiest(List<Load> nodes, long lastFree) {
        int best = 0;
        for (int i = 1;
                i < nodes.size() && nodes.get(i).weight == nodes.get(0).weight && nodes.get(best).free != lastFree;
                i++) {
            best = nodes.get(i).emptierThan(nodes.get(best)) ? i : best;
        }
        return best;
    }
}

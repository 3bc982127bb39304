package org.slipway.model.schedulers.maui;

import static org.slipway.model.sched.placement.OrderedPlacement.sorted;

import java.util.Comparator;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.slipway.model.policy.NodeOrder;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.Resources;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.NodeLoad;
import org.slipway.model.sched.placement.Offer;
import org.slipway.model.sched.placement.OrderedPlacement;
import org.slipway.model.sched.placement.Placement;

/** Maui's {@code NODEALLOCATIONPOLICY}. */
record NodeAllocation(Hardware hardware, NodeFormula formula) {
    static final Set<NodeOrder> ORDERS = EnumSet.of(NodeOrder.SMALLEST, NodeOrder.TIGHTEST, NodeOrder.FORMULA);

    private static final int LEAST_MEMORY_MB = 64;
    private static final int MOST_MEMORY_MB = 4096;

    static Placement of(Hardware hardware, Policy policy) {
        NodeAllocation rules = new NodeAllocation(hardware, policy.get(MauiSettings.FORMULA));
        NodeOrder order = policy.get(Settings.NODE_ORDER);
        OrderedPlacement.Preference withinWeight =
                order == NodeOrder.SMALLEST ? rules::minResource : rules::lastAvailable;
        return new OrderedPlacement(
                order == NodeOrder.FORMULA ? rules::priority : withinWeight.lightestFirst(hardware));
    }

    private int[] minResource(int[] nodes, Offer offer) {
        return sorted(sorted(nodes, node -> -node), node -> memoryClass(hardware.size(node)));
    }

    /** The classes of memory double from 64 MB to 4 GB, and one more holds all the rest. */
    static int memoryClass(Resources size) {
        int most = LEAST_MEMORY_MB;
        while (most < size.memoryMb() && most <= MOST_MEMORY_MB) {
            most *= 2;
        }
        return most;
    }

    private int[] lastAvailable(int[] nodes, Offer offer) {
        return ranked(
                sorted(nodes, node -> -node), node -> (double) -offer.load().nextBooking(node));
    }

    private int[] priority(int[] nodes, Offer offer) {
        return ranked(nodes, node -> -score(node, offer.load()));
    }

    /** A node's priority is its weight with the sign turned, so that lighter ones still come first. */
    private double score(int node, NodeLoad load) {
        return formula.weights().entrySet().stream()
                .mapToDouble(term -> term.getValue()
                        * switch (term.getKey()) {
                            case CPROCS -> hardware.size(node).cores();
                            case CMEM -> hardware.size(node).memoryMb();
                            case CDISK -> hardware.cluster().node(node).layout().diskMb();
                            case PRIORITY -> -hardware.weight(node);
                            case APROCS -> load.free(node).cores();
                            case AMEM -> load.free(node).memoryMb();
                            case JOBCOUNT -> load.jobs(node);
                        })
                .sum();
    }

    private static int[] ranked(int[] nodes, IntToDoubleFunction key) {
        double[] keys = IntStream.of(nodes)
                .mapToDouble(node -> key.applyAsDouble(node) + 0.0)
                .toArray();
        return IntStream.range(0, nodes.length)
                .boxed()
                .sorted(Comparator.comparingDouble(place -> keys[place]))
                .mapToInt(place -> nodes[place])
                .toArray();
    }
}

package org.slipway.model.engine.placement;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.policy.NodeOrder;
import org.slipway.model.schedulers.maui.MauiSettings;
import org.slipway.model.schedulers.maui.NodeFormula;

/** Takes the required nodes, then others in a fixed order until the job is covered. It finds a fit if one exists. */
public final class OrderedPlacement implements Placement {
    private final Hardware hardware;
    private final NodeOrder order;
    private final NodeFormula formula;

    OrderedPlacement(Hardware hardware, NodeOrder order) {
        this(hardware, order, MauiSettings.FORMULA.fallback());
    }

    OrderedPlacement(Hardware hardware, NodeOrder order, NodeFormula formula) {
        this.formula = formula;
        this.hardware = hardware;
        this.order = order;
    }

    @Override
    public @Nullable NodeSet pick(Demand demand, Offer offer) {
        if (!offer.nodes().hasAll(demand.required())) {
            return null;
        }
        int[] others = new int[offer.nodes().count()];
        int count = 0;
        for (int node = offer.nodes().next(0); node >= 0; node = offer.nodes().next(node + 1)) {
            if (offer.room(node) >= demand.leastUseful() && !demand.required().contains(node)) {
                others[count++] = node;
            }
        }
        int[] useful = Arrays.copyOf(others, count);
        NodeSet picked = take(demand, offer, preferred(useful, offer));
        // Within the job's most nodes, the preferred ones may be too small where the largest are not.
        return picked != null ? picked : take(demand, offer, sorted(useful, node -> -offer.room(node)));
    }

    /** Within each weight, takes the nodes that are in use before the idle ones. */
    public static @Nullable NodeSet busyFirst(Demand demand, Offer offer, NodeMask idle, Hardware hardware) {
        int[] others = offer.nodes().toSet().minus(demand.required()).stream().toArray();
        NodeSet picked = offer.nodes().hasAll(demand.required())
                ? take(demand, offer, sorted(sorted(others, node -> idle.has(node) ? 1 : 0), hardware::weight))
                : null;
        return picked != null ? picked : new OrderedPlacement(hardware, NodeOrder.FIRST).pick(demand, offer);
    }

    private int[] preferred(int[] nodes, Offer offer) {
        int[] ordered = switch (order) {
            case FIRST, NEIGHBOURS -> nodes;
            case LAST -> sorted(nodes, node -> -node);
            case SMALLEST ->
                sorted(
                        sorted(nodes, node -> (int)
                                Math.min(Integer.MAX_VALUE, hardware.size(node).memoryMb())),
                        node -> hardware.size(node).cores());
            case TIGHTEST ->
                ranked(sorted(nodes, node -> -node), node ->
                        (double) offer.load().nextBooking(node));
            case FORMULA -> ranked(nodes, node -> -score(node, offer.load()));
            case FULLEST -> sorted(nodes, offer.room());
            case EMPTIEST -> sorted(nodes, node -> -offer.room(node));
        };
        return hardware.weighted() && order != NodeOrder.FORMULA ? sorted(ordered, hardware::weight) : ordered;
    }

    /** A node's priority is its weight with the sign turned, so that lighter ones still come first. */
    private double score(int node, NodeLoad load) {
        return formula.weights().entrySet().stream()
                .mapToDouble(term -> term.getValue()
                        * switch (term.getKey()) {
                            case CPROCS -> hardware.size(node).cores();
                            case CMEM -> hardware.size(node).memoryMb();
                            case CDISK -> hardware.cluster().node(node).diskMb();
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

    /** A stable sort that boxes nothing: the key and the old position share one long. */
    static int[] sorted(int[] nodes, IntUnaryOperator key) {
        long[] keyed = new long[nodes.length];
        Arrays.setAll(keyed, i -> ((long) key.applyAsInt(nodes[i]) << 32) | i);
        Arrays.sort(keyed);
        int[] result = new int[nodes.length];
        Arrays.setAll(result, i -> nodes[(int) keyed[i]]);
        return result;
    }

    static @Nullable NodeSet take(Demand demand, Offer offer, int[] others) {
        int required = demand.required().size();
        long cores = required == 0
                ? 0
                : demand.required().stream().mapToLong(offer::room).sum();
        int taken = 0;
        while (!demand.coveredBy(required + taken, cores)) {
            if (taken == others.length || required + taken == demand.maxNodes()) {
                return null;
            }
            cores += offer.room(others[taken++]);
        }
        return NodeSet.of(Arrays.copyOf(others, taken)).union(demand.required());
    }
}

package org.slipway.model.sched.placement;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;

/** Takes the required nodes, then others in a fixed order until the job is covered. It finds a fit if one exists. */
public final class OrderedPlacement implements Placement {
    /** Puts the nodes on offer in the order in which they are taken. */
    public interface Preference {
        int[] order(int[] nodes, Offer offer);

        /** The same among nodes of one weight, with the lighter first. */
        default Preference lightestFirst(Hardware hardware) {
            return !hardware.weighted() ? this : (nodes, offer) -> sorted(order(nodes, offer), hardware::weight);
        }
    }

    private final Preference preference;

    public OrderedPlacement(Preference preference) {
        this.preference = preference;
    }

    /** By number, the lightest first. */
    public static Placement firstFit(Hardware hardware) {
        Preference byNumber = (nodes, offer) -> nodes;
        return new OrderedPlacement(byNumber.lightestFirst(hardware));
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
        NodeSet picked = take(demand, offer, preference.order(useful, offer));
        // Within the job's most nodes, the preferred ones may be too small where the largest are not.
        return picked != null ? picked : take(demand, offer, sorted(useful, node -> -offer.room(node)));
    }

    /** A stable sort that boxes nothing: the key and the old position share one long. */
    public static int[] sorted(int[] nodes, IntUnaryOperator key) {
        long[] keyed = new long[nodes.length];
        Arrays.setAll(keyed, i -> ((long) key.applyAsInt(nodes[i]) << 32) | i);
        Arrays.sort(keyed);
        int[] result = new int[nodes.length];
        Arrays.setAll(result, i -> nodes[(int) keyed[i]]);
        return result;
    }

    /** The required nodes, and as many of the others as it takes. */
    public static @Nullable NodeSet take(Demand demand, Offer offer, int[] others) {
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

package org.slipway.model.explain;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.resource.NodeLayout;
import org.slipway.model.resource.NodeSpace;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.resource.Seats;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.workload.Allocation;

/**
 * What some jobs hold of one node, with nothing counted twice. A GPU and its parts, such as shards, are one device: a
 * part counts as its fraction of a GPU, and a GPU that is held whole takes all its parts out of use.
 */
public record NodeUse(Node node, List<Allocation.Share> shares) {
    /** A task that is suspended has let go of its cores. */
    public static NodeUse of(Cluster cluster, int node, Stream<Plan.Slot> slots) {
        Stream<Allocation.Share> shares = slots.filter(slot -> slot.nodes().contains(node))
                .map(slot -> {
                    Allocation.Share share = shareOn(slot.allocation(), node);
                    return slot.tenure().suspended() ? withoutCores(share) : share;
                });
        return new NodeUse(cluster.node(node), shares.toList());
    }

    public static Allocation.Share shareOn(Allocation allocation, int node) {
        return new Allocation.Share(NodeSet.of(node), allocation.on(node), allocation.seatsOn(node));
    }

    private static Allocation.Share withoutCores(Allocation.Share share) {
        Seats seats = share.seats();
        return new Allocation.Share(
                share.nodes(),
                share.each().with(Resource.CORES, 0),
                seats == null ? null : new Seats(new BitSet(), seats.gpus(), seats.parts()));
    }

    /** How much of a kind an allocation takes out of use on some nodes. */
    public static double taken(Allocation allocation, Resource kind, NodeSet within, Cluster cluster) {
        if (!divisible(kind, cluster)) {
            return (double) allocation.total(kind, within);
        }
        return allocation.shares().stream()
                .flatMapToDouble(share -> share.nodes().intersection(within).stream()
                        .mapToDouble(node -> taken(share, kind, cluster.node(node))))
                .sum();
    }

    /** Whether a kind could be GPUs that are divided, or their parts. It is only a short cut. */
    public static boolean divisible(Resource kind, Cluster cluster) {
        return (kind == Resource.GPUS || kind.isGeneric())
                && cluster.resources().width() > Resource.STANDARD.size();
    }

    /** The same for a share of one node. */
    public static double taken(Allocation.Share share, Resource kind, Node node) {
        Resource part = node.layout().part();
        long own = held(share, kind, node);
        if (part == null || (kind.family() != Resource.GPUS && kind.family() != part)) {
            return (double) own;
        }
        Seats seats = seats(share, node);
        double other = 0;
        for (int number = 0; number < node.layout().gpus().size(); number++) {
            NodeLayout.Gpu gpu = node.layout().gpus().get(number);
            if (gpu.parts() > 0 && isOf(gpu, kind)) {
                double ofParts = (double) seats.parts().getOrDefault(number, 0) / gpu.parts();
                int ofWhole = seats.gpus().contains(number) ? gpu.parts() : 0;
                other += kind.family() == part ? ofWhole : ofParts;
            }
        }
        return own + other;
    }

    /** A share that names no type has those of its seats, or else the node's first. */
    private static long held(Allocation.Share share, Resource kind, Node node) {
        Resources each = share.each();
        if (!kind.isType() || each.untyped(kind.family()) == 0) {
            return each.get(kind);
        }
        return new NodeSpace(node.size(), node.layout(), true)
                .typed(each, seats(share, node))
                .get(kind);
    }

    private static Seats seats(Allocation.Share share, Node node) {
        Seats known = share.seats();
        return known != null ? known : new NodeSpace(node.size(), node.layout(), true).seatsFor(share.each(), 1);
    }

    private static boolean isOf(NodeLayout.Gpu gpu, Resource kind) {
        return !kind.isType() || kind.type().equalsIgnoreCase(gpu.type());
    }

    /** What the jobs were given under that very name. */
    public long held(Resource kind) {
        return shares.stream().mapToLong(share -> held(share, kind, node)).sum();
    }

    /** With what they take of it under another name, and never more than there is. */
    public double taken(Resource kind) {
        double sum =
                shares.stream().mapToDouble(share -> taken(share, kind, node)).sum();
        return Math.min(sum, (double) node.size().get(kind));
    }

    /** How many GPUs of a kind cannot be had whole, because some of their parts are in use. */
    public long divided(Resource gpus) {
        return node.layout().part() == null
                ? 0
                : Math.max(
                        0, node.size().get(gpus) - held(gpus) - space().usable().get(gpus));
    }

    /** Shares whose seats are not known take what the others leave. */
    public NodeSpace space() {
        NodeSpace space = new NodeSpace(node.size(), node.layout(), true);
        shares.stream()
                .sorted(Comparator.comparing(share -> share.seats() == null))
                .forEach(share -> space.hold(share.each(), share.seats()));
        return space;
    }
}

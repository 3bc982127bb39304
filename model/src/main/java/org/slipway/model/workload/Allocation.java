package org.slipway.model.workload;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Block;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.message.BadInputException;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.ResourceIndex;
import org.slipway.model.resource.Resources;
import org.slipway.model.resource.Seats;

/** What a job holds: groups of nodes, each with the share that it has of every node in the group. */
public record Allocation(List<Share> shares, NodeSet nodes, Wiring wiring) {
    /** Of a job that was scheduled on counts and has no rows yet. */
    public static final Allocation NONE = new Allocation(List.of(), NodeSet.EMPTY);

    /** Its seats are null where they are not known, or do not matter. */
    public record Share(
            NodeSet nodes, Resources each, @Nullable Seats seats) {
        public Share(NodeSet nodes, Resources each) {
            this(nodes, each, null);
        }
    }

    public Allocation(List<Share> shares, NodeSet nodes) {
        this(shares, nodes, Wiring.NONE);
    }

    /** A small block has its share of the midplane's cores and memory. */
    public static Allocation of(Block block, Cluster cluster) {
        int parts = Integer.bitCount(block.wiring().parts());
        return of(block.nodes(), node -> {
                    Resources size = cluster.node(node).size();
                    return Resources.of(
                            size.kinds(),
                            kind -> Math.max(kind == Resource.CORES ? 1 : 0, size.get(kind) * parts / Wiring.PARTS));
                })
                .wired(block.wiring());
    }

    public static Allocation of(NodeSet nodes, Resources each) {
        return new Allocation(List.of(new Share(nodes, each)), nodes);
    }

    /** Groups nodes that get the same share. */
    public static Allocation of(NodeSet nodes, IntFunction<Resources> shareOf) {
        if (nodes.size() == 1) {
            return of(nodes, shareOf.apply(nodes.first()));
        }
        // There are few different shares, and neighbours mostly get the same, so comparing is cheaper than hashing.
        List<Resources> amounts = new ArrayList<>(2);
        List<NodeSet.Builder> groups = new ArrayList<>(2);
        int current = -1;
        for (int r = 0; r < nodes.rangeCount(); r++) {
            for (int node = nodes.from(r); node < nodes.to(r); node++) {
                Resources each = shareOf.apply(node);
                current = current >= 0 && each.equals(amounts.get(current)) ? current : amounts.indexOf(each);
                if (current < 0) {
                    current = amounts.size();
                    amounts.add(each);
                    groups.add(new NodeSet.Builder());
                }
                groups.get(current).add(node);
            }
        }
        Share[] shares = new Share[amounts.size()];
        for (int i = 0; i < shares.length; i++) {
            shares[i] = new Share(shares.length == 1 ? nodes : groups.get(i).build(), amounts.get(i));
        }
        return new Allocation(List.of(shares), nodes);
    }

    public static Allocation of(List<Share> shares) {
        NodeSet nodes = shares.stream().map(Share::nodes).reduce(NodeSet.EMPTY, NodeSet::union);
        if (nodes.size()
                != shares.stream().mapToInt(share -> share.nodes().size()).sum()) {
            throw new BadInputException("a node is listed twice in the job's allocation");
        }
        boolean seated = shares.stream().anyMatch(share -> share.seats() != null);
        return seated ? new Allocation(List.copyOf(shares), nodes) : of(nodes, new Allocation(shares, nodes)::on);
    }

    public static Allocation whole(NodeSet nodes, Cluster cluster) {
        return of(nodes, node -> cluster.node(node).size());
    }

    public Allocation wired(Wiring changed) {
        return new Allocation(shares, nodes, changed);
    }

    public Block block() {
        return new Block(nodes, wiring);
    }

    /** Whether the two have a node in common or, on a torus, a node card or a cable. */
    public boolean meets(Allocation other) {
        return block().meets(other.block());
    }

    public Resources on(int node) {
        for (Share share : shares) {
            if (share.nodes().contains(node)) {
                return share.each();
            }
        }
        return Resources.NONE;
    }

    public @Nullable Seats seatsOn(int node) {
        return shares.stream()
                .filter(share -> share.nodes().contains(node))
                .findFirst()
                .map(Share::seats)
                .orElse(null);
    }

    public List<Resource> kinds() {
        return ResourceIndex.of(shares.stream().map(Share::each)).kinds();
    }

    public long total(Resource resource) {
        long total = 0;
        for (Share share : shares) {
            total += share.each().get(resource) * share.nodes().size();
        }
        return total;
    }

    public long total(Resource resource, NodeSet within) {
        long total = 0;
        for (Share share : shares) {
            total += share.each().get(resource)
                    * share.nodes().intersection(within).size();
        }
        return total;
    }

    Allocation withMemory(long megabytes) {
        Stream<Share> changed = shares.stream()
                .map(share -> new Share(share.nodes(), share.each().with(Resource.MEMORY, megabytes), share.seats()));
        return of(changed.toList()).wired(wiring);
    }
}

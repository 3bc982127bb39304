package org.slipway.model.sched.placement;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.resource.Allocator;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Request;

/**
 * A request resolved against one partition. Jobs with equal requests share one.
 *
 * @param id dense from 0, for remembering failures in arrays
 * @param partition the index of the partition in the cluster
 * @param blocks on a torus, the usable ones that it could get, all of one size
 * @param leastUseful the smallest room with which a node can be part of a fit
 */
public record Demand(
        int id,
        Request request,
        int partition,
        Allocator allocator,
        Candidates candidates,
        int minNodes,
        int maxNodes,
        int leastUseful,
        Prospect prospect,
        List<BlockOption> blocks) {

    /** Whether the request fits the empty machine. */
    public enum Prospect {
        FITS,
        NEEDS_NODES_BACK,
        NEVER_FITS
    }

    public int cores() {
        return request.cores();
    }

    public NodeSet required() {
        return request.required();
    }

    /** A room, less the cores that the job could not use on one node. */
    public int capped(int room) {
        return Math.min(room, request.need().maxCores());
    }

    /** Whether so many nodes with so much room in all could be enough. */
    public boolean coveredBy(int nodes, long room) {
        return nodes >= minNodes && room >= cores();
    }

    /** Spreads the job over its picked nodes: the minimum on each, then the rest from the first node on. */
    public Allocation allocate(NodeSet nodes, IntUnaryOperator room, Hardware hardware) {
        if (allocator.whole()) {
            return Allocation.of(nodes, hardware::size);
        }
        NodeNeed need = request.need();
        int least = (int) Times.ceiling(need.minCores(), need.coresPerTask());
        long[] rest = {Math.max(0, cores() - (long) least * nodes.size())};
        return Allocation.of(nodes, node -> {
            int extra = (int) Math.min(rest[0], Math.max(0, capped(room.applyAsInt(node)) - least));
            rest[0] -= extra;
            return allocator.take(
                    least + extra,
                    hardware.size(node),
                    hardware.cluster().node(node).layout());
        });
    }

    Demand with(Prospect changed) {
        return new Demand(
                id, request, partition, allocator, candidates, minNodes, maxNodes, leastUseful, changed, blocks);
    }

    /** Some of the job's nodes, as a demand of their own with no counts. */
    public Demand part(int cores, int fewest, int most) {
        Request some = Request.of(cores, fewest, most, request.need()).with(request.constraint());
        return new Demand(id, some, partition, allocator, candidates.uncounted(), fewest, most, 1, prospect, blocks);
    }

    Demand inBlocks(List<BlockOption> options, int midplanes, Prospect changed) {
        return new Demand(id, request, partition, allocator, candidates, midplanes, midplanes, 1, changed, options);
    }

    Demand requiring(NodeSet nodes) {
        Request named = new Request(
                request.cores(),
                request.minNodes(),
                request.maxNodes(),
                request.need(),
                request.constraint(),
                nodes,
                request.excluded(),
                request.grows(),
                request.arrangement());
        return new Demand(
                id, named, partition, allocator, candidates, minNodes, maxNodes, leastUseful, prospect, blocks);
    }

    /** The same with exactly so many nodes. */
    Demand on(int nodes) {
        return new Demand(id, request, partition, allocator, candidates, nodes, nodes, leastUseful, prospect, blocks);
    }
}

package org.slipway.model.sched.placement;

import java.util.ArrayList;
import java.util.List;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.resource.Allocator;
import org.slipway.model.resource.GpuTerms;
import org.slipway.model.resource.NodeLayout;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.NodeSpace;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.resource.Seats;
import org.slipway.model.resource.ThreadUse;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Locality;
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

    /** The room that it needs in all. */
    public int cores() {
        return allocator.countsGpus() ? request.need().gpus().inAll() : request.cores();
    }

    public int room(NodeSpace space) {
        Resource device = allocator.device();
        return allocator.room(space, device == null ? 0 : request.total(device));
    }

    public int emptyRoom(int node, Hardware hardware) {
        return allocator.emptyRoom(hardware.size(node), hardware.layout(node));
    }

    /** As the job asks at a time, when it may have stopped waiting for few switches. */
    public Demand asOf(long now) {
        Locality locality = request.locality();
        return locality.switches() == 0 || now < locality.switchesUntil()
                ? this
                : asking(request.with(locality.onAnySwitches(), request.company()));
    }

    public NodeSet required() {
        return request.required();
    }

    /** A room, less the cores that the job could not use on one node. */
    public int capped(int room) {
        return Math.min(room, allocator.device() == null ? request.need().maxCores() : mostBesideDevices());
    }

    /** Its cores are settled by its GPUs, or by its having several tasks and one node. */
    private int mostBesideDevices() {
        NodeNeed need = request.need();
        if (allocator.countsGpus() || allocator.whole()) {
            return need.maxCores();
        }
        if (need.gpus().coresEach() > 0 && need.perNode().gpus() > 0 && (long) need.minCores() * minNodes >= cores()) {
            return need.minCores();
        }
        return maxNodes == 1 && cores() > need.coresPerTask() ? Math.max(need.minCores(), cores()) : need.maxCores();
    }

    /** Whether so many nodes with so much room in all could be enough. */
    public boolean coveredBy(int nodes, long room) {
        return nodes >= minNodes && room >= cores();
    }

    /** Spreads the job over its picked nodes: the minimum on each, then the rest from the first node on. */
    public Allocation allocate(NodeSet nodes, Offer offer, Hardware hardware) {
        if (allocator.whole()) {
            return hardware.whole(nodes);
        }
        int least = allocator.leastRoom();
        long[] rest = {Math.max(0, cores() - (long) least * nodes.size())};
        Allocation amounts = Allocation.of(nodes, node -> {
            int extra = (int) Math.min(rest[0], Math.max(0, capped(offer.room(node)) - least));
            rest[0] -= extra;
            Resources share = share(least + extra, node, offer, hardware);
            return hardware.seated().has(node) ? share : share.typedFrom(hardware.size(node));
        });
        return hardware.seated().count(nodes) == 0 ? amounts : seated(amounts, offer, hardware);
    }

    /** Of a socket that another partition has begun, a job gets only the cores that it needs. */
    private Resources share(int room, int node, Offer offer, Hardware hardware) {
        NodeLayout layout = hardware.layout(node);
        Resources share = allocator.take(overSockets(room, node, offer, layout), hardware.size(node), layout);
        return layout.wholeSockets() && share.cores() > offer.interiors().freeCores(node)
                ? allocator.take(
                        room, hardware.size(node), NodeLayout.of(layout.threads(), layout.gpuType(), layout.diskMb()))
                : share;
    }

    /** Where sockets are given out whole, the tasks are dealt over those that are free, and take each that they touch. */
    private int overSockets(int room, int node, Offer offer, NodeLayout layout) {
        if (!layout.wholeSockets() || allocator.countsGpus()) {
            return room;
        }
        int socket = layout.grain() / (request.need().threads() == ThreadUse.ALL ? 1 : layout.threads());
        return Math.max(room, Math.min(room / request.need().coresPerTask() * socket, offer.room(node)));
    }

    private Allocation seated(Allocation amounts, Offer offer, Hardware hardware) {
        List<Allocation.Share> shares = new ArrayList<>();
        amounts.nodes().forEach(node -> {
            Resources share = amounts.on(node);
            Seats seats = null;
            if (hardware.seated().has(node)) {
                NodeSpace space = offer.interiors().of(node);
                Resource device = allocator.device();
                space = device != null && request.need().gpus().bound()
                        ? allocator.near(space, request.total(device))
                        : space;
                seats = space.seatsFor(share, request.need().coresPerTask());
                share = space.typed(share, seats);
            }
            shares.add(new Allocation.Share(NodeSet.range(node, node + 1), share, seats));
        });
        return new Allocation(List.copyOf(shares), amounts.nodes());
    }

    Demand with(Prospect changed) {
        return new Demand(
                id, request, partition, allocator, candidates, minNodes, maxNodes, leastUseful, changed, blocks);
    }

    /** Some of the job's nodes, as a demand of their own with no counts. */
    public Demand part(int cores, int fewest, int most) {
        NodeNeed need = request.need();
        GpuTerms gpus = need.gpus();
        if (allocator.countsGpus()) {
            need = need.with(need.threads(), new GpuTerms(cores, gpus.coresEach(), gpus.memoryEachMb(), gpus.bound()));
        }
        Request some = Request.of(cores, fewest, most, need).with(request.constraint());
        return new Demand(id, some, partition, allocator, candidates.uncounted(), fewest, most, 1, prospect, blocks);
    }

    Demand inBlocks(List<BlockOption> options, int midplanes, Prospect changed) {
        return new Demand(id, request, partition, allocator, candidates, midplanes, midplanes, 1, changed, options);
    }

    Demand requiring(NodeSet nodes) {
        return asking(request.requiring(nodes));
    }

    private Demand asking(Request changed) {
        return new Demand(
                id, changed, partition, allocator, candidates, minNodes, maxNodes, leastUseful, prospect, blocks);
    }

    /** The same with exactly so many nodes. */
    Demand on(int nodes) {
        return new Demand(id, request, partition, allocator, candidates, nodes, nodes, leastUseful, prospect, blocks);
    }
}

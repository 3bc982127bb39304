package org.slipway.model.schedulers.pbspro;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.resource.Resource;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Chunks;

/** One try at placing a job's chunks, from a time to the end of its walltime. */
final class ChunkFit {
    private final Vnodes vnodes;
    private final Chunks chunks;
    private final IntPredicate open;
    private final boolean exclusive;
    private final long from;
    private final long to;

    /** Of the vnodes, only those that are {@code open} may be used. */
    ChunkFit(Vnodes vnodes, Chunks chunks, IntPredicate open, boolean exclusive, long from, long to) {
        this.vnodes = vnodes;
        this.chunks = chunks;
        this.open = open;
        this.exclusive = exclusive;
        this.from = from;
        this.to = to;
    }

    /** A boolean that a vnode does not have is false. */
    static boolean suits(Chunks.Part part, int node, Hardware hardware) {
        List<String> has = hardware.cluster().node(node).features();
        return (part.on().isEmpty() || part.on().contains(node))
                && part.features().stream()
                        .allMatch(feature ->
                                feature.startsWith("!") ? !has.contains(feature.substring(1)) : has.contains(feature));
    }

    /** Each chunk takes the first vnode that fits, and none is ever moved to make room for another. */
    @Nullable
    Allocation firstFit(List<Integer> nodes) {
        if (chunks.spread() == Chunks.Spread.PACK) {
            return packed(nodes);
        }
        Map<Integer, long[]> taken = new HashMap<>();
        boolean scatter = chunks.spread() == Chunks.Spread.SCATTER;
        for (Chunks.Part part : chunks.parts()) {
            long left = part.count();
            for (int i = 0; left > 0 && i < nodes.size(); i++) {
                int node = nodes.get(i);
                long[] own = taken.get(node);
                long room = scatter && own != null ? 0 : room(part, node, own);
                left -= take(part, node, Math.min(left, scatter ? Math.min(1, room) : room), taken);
            }
            if (left > 0) {
                return null;
            }
        }
        return allocation(taken);
    }

    /** The same where the vnodes are sorted again after each chunk. Scattered chunks add no load before all are placed. */
    @Nullable
    Allocation firstFit(NodeSet nodes, LoadOrder load) {
        if (chunks.spread() == Chunks.Spread.PACK || chunks.count() == 1) {
            return firstFit(load.within(nodes).boxed().toList());
        }
        boolean scatter = chunks.spread() == Chunks.Spread.SCATTER;
        LoadOrder order = scatter ? load : load.copy();
        Map<Integer, long[]> taken = new HashMap<>();
        for (Chunks.Part part : chunks.parts()) {
            for (int chunk = 0; chunk < part.count(); chunk++) {
                int node = order.within(nodes)
                        .filter(one -> !(scatter && taken.containsKey(one)) && room(part, one, taken.get(one)) > 0)
                        .findFirst()
                        .orElse(-1);
                if (node < 0) {
                    return null;
                }
                take(part, node, 1, taken);
                order.started(scatter ? Allocation.NONE : Allocation.of(NodeSet.of(node), part.each()));
            }
        }
        return allocation(taken);
    }

    private @Nullable Allocation packed(List<Integer> nodes) {
        Chunks.Part all = new Chunks.Part(1, chunks.totals(), List.of(), NodeSet.EMPTY);
        for (int node : nodes) {
            if (room(all, node, null) > 0
                    && chunks.parts().stream().allMatch(part -> suits(part, node, vnodes.hardware))) {
                return allocation(Map.of(node, vnodes.index.vector(all.each(), 1)));
            }
        }
        return null;
    }

    /** Takes whole vnodes bucket by bucket; of each, first those that are booked for later. Parts share no vnode.
     * The chunks are then dealt out in the order of the sort keys, so a large vnode can leave one that was picked with none.
     * Those that are {@code seenAsFree} are taken whatever is booked on them later.
     */
    @Nullable
    Allocation byBuckets(VnodeSet set, IntPredicate bookedLater, IntPredicate seenAsFree) {
        Map<Integer, long[]> taken = new HashMap<>();
        int[] nodes = set.buckets().stream()
                .flatMapToInt(bucket -> {
                    int[] idle = bucket.stream()
                            .filter(node ->
                                    open.test(node) && vnodes.idle(node, from, seenAsFree.test(node) ? from + 1 : to))
                            .toArray();
                    return IntStream.concat(
                            IntStream.of(idle).filter(bookedLater),
                            IntStream.of(idle).filter(bookedLater.negate()));
                })
                .toArray();
        long most = chunks.spread() == Chunks.Spread.SCATTER ? 1 : Long.MAX_VALUE;
        BitSet picked = new BitSet();
        for (Chunks.Part part : chunks.parts()) {
            Map<Integer, Long> rooms = new HashMap<>();
            long wanted = part.count();
            for (int i = 0; wanted > 0 && i < nodes.length; i++) {
                long room = picked.get(nodes[i])
                        ? 0
                        : Math.min(most, roomIn(vnodes.freeAt(nodes[i], from), part, nodes[i], null));
                if (room > 0) {
                    picked.set(nodes[i]);
                    rooms.put(nodes[i], room);
                    wanted -= room;
                }
            }
            if (wanted > 0) {
                return null;
            }
            long left = part.count();
            for (int node : set.order()) {
                left -= take(part, node, Math.min(left, rooms.getOrDefault(node, 0L)), taken);
            }
        }
        return allocation(taken);
    }

    /** How many more of a part's chunks a vnode has room for, beside the job's own. */
    private long room(Chunks.Part part, int node, long @Nullable [] own) {
        if (vnodes.freeCores(node, from) < part.each().cores()
                || !open.test(node)
                || (exclusive && !vnodes.idle(node, from, to))) {
            return 0;
        }
        return roomIn(vnodes.free(node, from, to), part, node, own);
    }

    private long roomIn(long[] free, Chunks.Part part, int node, long @Nullable [] own) {
        long room = Long.MAX_VALUE;
        for (Resource kind : part.each().kinds()) {
            long each = part.each().get(kind);
            int place = vnodes.index.kinds().indexOf(kind);
            if (each > 0) {
                room = place < 0 ? 0 : Math.min(room, (free[place] - (own == null ? 0 : own[place])) / each);
            }
        }
        return room > 0 && suits(part, node, vnodes.hardware) ? room : 0;
    }

    private long take(Chunks.Part part, int node, long count, Map<Integer, long[]> taken) {
        if (count > 0) {
            vnodes.index.add(
                    part.each(), (int) count, taken.computeIfAbsent(node, any -> new long[vnodes.index.width()]), 0);
        }
        return count;
    }

    private Allocation allocation(Map<Integer, long[]> taken) {
        Allocation asked = Allocation.of(
                NodeSet.of(taken.keySet().stream().mapToInt(node -> node)),
                node -> vnodes.index.amounts(requireNonNull(taken.get(node)), 0).typedFrom(vnodes.hardware.size(node)));
        return exclusive ? vnodes.whole(asked) : asked;
    }
}

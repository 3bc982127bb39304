package org.slipway.model.io.slurm.snapshot;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.slurm.snapshot.GenericResources.Item;
import org.slipway.model.resource.Memory;
import org.slipway.model.resource.NodeLayout;
import org.slipway.model.resource.NodeLayout.Gpu;
import org.slipway.model.resource.Resource;

/** Reads the inside of a node: its sockets and threads, and where its GPUs are. */
final class SlurmLayouts {
    /** No node has more, and a damaged count must not fill the memory. */
    private static final int MOST_LISTED = 1024;

    private SlurmLayouts() {}

    static NodeLayout of(Fields node, int cores, boolean wholeSockets) {
        List<Item> all = node.read("Gres", GenericResources::items);
        NodeLayout bare = new NodeLayout(
                threads(node),
                "",
                node.read("TmpDisk", Memory::parse, 0L),
                List.of(),
                false,
                List.of(),
                null,
                Math.max(0, node.count("CPUTot", cores) - cores));
        NodeLayout layout =
                all.isEmpty() && !wholeSockets ? bare : filled(bare, node, all, sockets(node, cores), wholeSockets);
        return layout.equals(NodeLayout.PLAIN) ? NodeLayout.PLAIN : layout;
    }

    /** With the sockets and the GPUs, as far as it matters where on the node a job is. */
    private static NodeLayout filled(
            NodeLayout bare, Fields node, List<Item> all, List<Integer> sockets, boolean wholeSockets) {
        List<Item> gpus = all.stream()
                .filter(item -> item.name().equals("gpu") && item.consumed())
                .toList();
        List<Item> parts = all.stream().filter(Item::isPart).toList();
        List<Gpu> listed = gpus.stream().mapToLong(Item::count).sum() > MOST_LISTED
                ? List.of()
                : node.read("Gres", any -> gpus(gpus, parts, sockets.size()));
        Set<String> types = gpus.stream().map(Item::type).collect(Collectors.toSet());
        boolean bound = listed.stream().anyMatch(gpu -> gpu.socket() != Gpu.ANY_SOCKET);
        boolean divided = !parts.isEmpty() && !listed.isEmpty();
        boolean bySocket = wholeSockets && !sockets.isEmpty();
        return new NodeLayout(
                bare.threads(),
                types.size() == 1 ? types.iterator().next() : "",
                bare.diskMb(),
                bound || bySocket ? sockets : List.of(),
                bySocket,
                bound || divided || types.size() > 1 ? listed : List.of(),
                divided ? Resource.generic(parts.get(0).name()) : null,
                bare.specialised());
    }

    /** Where {@code CPUs} counts a node's real cores, Slurm does not see its threads. */
    static int threads(Fields node) {
        long realCores = (long) node.count("Sockets", 0) * node.count("CoresPerSocket", 0);
        return realCores == node.count("CPUTot", 1) ? 1 : Math.max(1, node.count("ThreadsPerCore", 1));
    }

    /** The CPUs that are kept for the system, by Slurm's numbers. */
    static BitSet specialised(Fields node) {
        BitSet kept = new BitSet();
        node.read("CPUSpecList", GenericResources::numbers).stream()
                .filter(cpu -> cpu < node.count("CPUTot", 0))
                .forEach(kept::set);
        return kept;
    }

    /** Empty if they are not listed, or do not add up. */
    private static List<Integer> sockets(Fields node, int cores) {
        int count = node.count("Sockets", 0);
        if (count < 1 || count > MOST_LISTED) {
            return List.of();
        }
        int each = node.count("CPUTot", cores) / count;
        BitSet kept = specialised(node);
        List<Integer> sockets = IntStream.range(0, count)
                .mapToObj(socket ->
                        each - kept.get(socket * each, (socket + 1) * each).cardinality())
                .toList();
        return sockets.stream().mapToInt(Integer::intValue).sum() == cores ? sockets : List.of();
    }

    /** Slurm says only on which sockets a type is. Its GPUs are taken to be spread evenly over them, as are the shards. */
    private static List<Gpu> gpus(List<Item> items, List<Item> parts, int sockets) {
        long all = items.stream().mapToLong(Item::count).sum();
        List<Gpu> gpus = new ArrayList<>();
        for (Item item : items) {
            List<Integer> on =
                    item.detail().startsWith("S:") && sockets > 1 ? GenericResources.numbers(item.detail()) : List.of();
            boolean bound = !on.isEmpty() && on.size() <= item.count() && Collections.max(on) < sockets;
            long each = parts.stream()
                    .mapToLong(part -> part.type().isEmpty()
                            ? part.count() / Math.max(1, all)
                            : part.type().equals(item.type()) ? part.count() / Math.max(1, item.count()) : 0)
                    .sum();
            for (int i = 0; i < item.count(); i++) {
                int socket = bound ? on.get((int) ((long) i * on.size() / item.count())) : Gpu.ANY_SOCKET;
                gpus.add(new Gpu(item.type(), socket, (int) Math.min(Integer.MAX_VALUE, each)));
            }
        }
        return gpus;
    }
}

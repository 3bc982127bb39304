package org.slipway.model.resource;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.resource.NodeLayout.Gpu;
import org.slipway.model.time.Times;

/** What is free inside one node, core by core and GPU by GPU. */
public final class NodeSpace {
    private final Resources size;
    private final NodeLayout layout;
    private final BitSet cores;
    private final boolean[] gpuTaken;
    private final int[] partsTaken;
    private Resources left;

    /** If not, a GPU can be given out whole and in parts at once. */
    private final boolean strict;

    /** An empty node. */
    public NodeSpace(Resources size, NodeLayout layout, boolean strict) {
        this.size = size;
        this.layout = layout;
        this.strict = strict;
        cores = new BitSet();
        cores.set(0, size.cores());
        gpuTaken = new boolean[layout.gpus().size()];
        partsTaken = new int[gpuTaken.length];
        left = size;
    }

    /** A node of which only the free amounts are known. */
    public static NodeSpace withFree(Resources size, NodeLayout layout, Resources free) {
        NodeSpace space = new NodeSpace(size, layout, true);
        space.hold(size.minus(free), null);
        return space;
    }

    /** A copy in which just these cores are free. */
    public NodeSpace withCores(BitSet free) {
        NodeSpace copy = new NodeSpace(size, layout, strict);
        copy.cores.and(free);
        System.arraycopy(gpuTaken, 0, copy.gpuTaken, 0, gpuTaken.length);
        System.arraycopy(partsTaken, 0, copy.partsTaken, 0, partsTaken.length);
        copy.left = left;
        return copy;
    }

    /** A copy in which no more than so many cores are free. */
    public NodeSpace withFirstCores(int count) {
        BitSet first = new BitSet();
        take(first, count, 0, size.cores());
        return withCores(first);
    }

    /** Takes a job's share. Where its seats are not known, it is given those that it would get now. Returns them. */
    public Seats hold(Resources share, @Nullable Seats known) {
        Seats seats = known != null ? known : seatsFor(share, share.cores());
        cores.andNot(seats.cores());
        seats.gpus().stream().filter(gpu -> gpu < gpuTaken.length).forEach(gpu -> gpuTaken[gpu] = true);
        seats.parts().forEach((gpu, count) -> {
            if (gpu < partsTaken.length) {
                partsTaken[gpu] += count;
            }
        });
        left = left.minus(typed(share, seats));
        return seats;
    }

    public Resources size() {
        return size;
    }

    public NodeLayout layout() {
        return layout;
    }

    public int freeCores() {
        return cores.cardinality();
    }

    /** What one job could have: GPUs that are not divided, and the parts of one GPU. */
    public Resources usable() {
        return Resources.of(
                size.kinds(), kind -> kind == Resource.CORES ? freeCores() : Math.min(left.get(kind), ofGpus(kind)));
    }

    private long ofGpus(Resource kind) {
        if (gpuTaken.length == 0 || (kind.family() != Resource.GPUS && kind.family() != layout.part())) {
            return Long.MAX_VALUE;
        }
        IntStream each = IntStream.range(0, gpuTaken.length).map(gpu -> free(gpu, kind));
        return kind.family() == Resource.GPUS ? each.sum() : each.max().orElse(0);
    }

    /** How much of a kind one GPU can give: itself, or its parts. */
    private int free(int number, Resource kind) {
        Gpu gpu = layout.gpus().get(number);
        if (kind.isType() && !kind.type().equalsIgnoreCase(gpu.type())) {
            return 0;
        }
        if (kind.family() == Resource.GPUS) {
            return gpuTaken[number] || (strict && partsTaken[number] > 0) ? 0 : 1;
        }
        // NVIDIA's MPS serves from one GPU of a node at a time.
        boolean elsewhere = kind.family().label().equals("mps")
                && partsTaken[number] == 0
                && IntStream.of(partsTaken).sum() > 0;
        return elsewhere || (strict && gpuTaken[number]) ? 0 : Math.max(0, gpu.parts() - partsTaken[number]);
    }

    private int coresOn(int socket) {
        return cores.get(layout.firstCore(socket), layout.firstCore(socket + 1)).cardinality();
    }

    private int freeOn(int socket, Resource kind) {
        return IntStream.range(0, gpuTaken.length)
                .filter(gpu -> layout.gpus().get(gpu).socket() == socket)
                .map(gpu -> free(gpu, kind))
                .sum();
    }

    /** Those with the most free cores first. */
    private List<Integer> emptiestSockets() {
        return IntStream.range(0, layout.sockets().size())
                .boxed()
                .sorted(Comparator.comparingInt(socket -> -coresOn(socket)))
                .toList();
    }

    /** The free GPUs of a kind that have a free core on their socket. */
    public long nearCores(Resource kind) {
        return !layout.bindsGpus()
                ? usable().get(kind)
                : IntStream.range(Gpu.ANY_SOCKET, layout.sockets().size())
                        .filter(socket -> socket == Gpu.ANY_SOCKET || coresOn(socket) > 0)
                        .map(socket -> freeOn(socket, kind))
                        .sum();
    }

    /**
     * The node as a job sees it that keeps to the sockets of its GPUs. Those are taken, the emptiest first, until they
     * have as many as it wants, each with its cores.
     */
    public NodeSpace onSocketsWith(Resource kind, long wanted, int coresEach) {
        if (!layout.bindsGpus() || freeOn(Gpu.ANY_SOCKET, kind) > 0) {
            return this;
        }
        BitSet near = new BitSet();
        int[] allowed = new int[layout.sockets().size()];
        long found = 0;
        for (int socket : emptiestSockets()) {
            int here = Math.min(freeOn(socket, kind), coresEach > 0 ? coresOn(socket) / coresEach : Integer.MAX_VALUE);
            if (found < wanted && here > 0 && coresOn(socket) > 0) {
                near.set(layout.firstCore(socket), layout.firstCore(socket + 1));
                allowed[socket] = here;
                found += here;
            }
        }
        near.and(cores);
        NodeSpace narrowed = withCores(near);
        for (int gpu = 0; gpu < gpuTaken.length; gpu++) {
            int socket = layout.gpus().get(gpu).socket();
            if (free(gpu, kind) > 0 && allowed[socket]-- <= 0) {
                narrowed.gpuTaken[gpu] = true;
                narrowed.partsTaken[gpu] = layout.gpus().get(gpu).parts();
            }
        }
        return narrowed;
    }

    /** A share with the types of the devices that it would get. */
    public Resources typed(Resources share, Seats seats) {
        Resources types = Resources.NONE;
        for (int gpu : seats.gpus()) {
            Resource kind = Resource.GPUS.ofType(
                    gpu < gpuTaken.length ? layout.gpus().get(gpu).type() : "");
            types = types.with(kind, types.get(kind) + 1);
        }
        return share.typedFrom(types).typedFrom(left);
    }

    /** The lowest free GPUs, on the emptiest sockets first, and cores beside them, dealt out task by task. */
    public Seats seatsFor(Resources share, int coresPerTask) {
        List<Integer> order = IntStream.range(0, gpuTaken.length)
                .boxed()
                .sorted(Comparator.comparingInt(gpu -> -coresBeside(gpu)))
                .toList();
        List<Integer> gpus = new ArrayList<>();
        Map<Integer, Integer> parts = new HashMap<>();
        // Named types go first, so that what may be of any type leaves them be.
        for (int i = share.kinds().size() - 1; i >= 0; i--) {
            Resource kind = share.kinds().get(i);
            long wanted = share.untyped(kind);
            if (kind.family() == Resource.GPUS) {
                gpus.addAll(order.stream()
                        .filter(gpu -> free(gpu, kind) > 0 && !gpus.contains(gpu))
                        .limit(wanted)
                        .toList());
            } else if (kind.family() == layout.part() && wanted > 0) {
                IntStream.range(0, gpuTaken.length)
                        .filter(gpu -> free(gpu, kind) >= wanted)
                        .boxed()
                        .min(Comparator.comparing(gpu -> coresBeside(gpu) == 0))
                        .ifPresent(gpu -> parts.put(gpu, (int) wanted));
            }
        }
        List<Integer> near = Stream.concat(gpus.stream(), parts.keySet().stream())
                .map(gpu -> layout.gpus().get(gpu).socket())
                .filter(socket -> socket != Gpu.ANY_SOCKET)
                .distinct()
                .toList();
        BitSet taken = new BitSet();
        int step = (int) Times.ceiling(Math.max(1, coresPerTask), layout.grain());
        deal(taken, share.cores(), near, (int) Times.ceiling(
                Math.max(1, share.cores() / Math.max(1, near.size())), layout.grain()));
        deal(
                taken,
                share.cores(),
                IntStream.range(0, layout.sockets().size()).boxed().toList(),
                step);
        take(taken, share.cores(), 0, size.cores());
        Collections.sort(gpus);
        return new Seats(taken, gpus, parts);
    }

    private int coresBeside(int gpu) {
        int socket = layout.gpus().get(gpu).socket();
        return socket == Gpu.ANY_SOCKET ? size.cores() : coresOn(socket);
    }

    private void deal(BitSet taken, int wanted, List<Integer> sockets, int step) {
        for (int before = -1; before < taken.cardinality() && taken.cardinality() < wanted; ) {
            before = taken.cardinality();
            for (int socket : sockets) {
                take(
                        taken,
                        Math.min(wanted, taken.cardinality() + step),
                        layout.firstCore(socket),
                        layout.firstCore(socket + 1));
            }
        }
    }

    /** Adds free cores of a range until there are so many. */
    private void take(BitSet taken, int upTo, int from, int to) {
        int missing = upTo - taken.cardinality();
        for (int core = cores.nextSetBit(from);
                missing > 0 && core >= 0 && core < to;
                core = cores.nextSetBit(core + 1)) {
            missing -= taken.get(core) ? 0 : 1;
            taken.set(core);
        }
    }
}

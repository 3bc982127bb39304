package org.slipway.model.resource;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slipway.model.message.BadInputException;

/**
 * What a node's amounts do not say about it.
 *
 * @param threads its cores are hardware threads, so many to a real core, and are handed out together
 * @param gpuType the model of all its GPUs, such as {@code a100}; empty if that is not known, or they differ
 * @param diskMb its scratch space, which jobs ask for but do not use up
 * @param sockets the cores that jobs may use of each; empty where they need not be told apart
 * @param wholeSockets whether cores are handed out by the socket
 * @param gpus by their numbers; empty where they need not be told apart
 * @param part the kind into which its GPUs can be divided, such as shards; or null
 * @param specialised the cores that it keeps for its system, besides those for jobs
 */
public record NodeLayout(
        int threads,
        String gpuType,
        long diskMb,
        List<Integer> sockets,
        boolean wholeSockets,
        List<Gpu> gpus,
        @Nullable Resource part,
        int specialised) {
    public static final NodeLayout PLAIN = new NodeLayout(1, "", 0, List.of(), false, List.of(), null, 0);

    /**
     * One GPU, or one fixed slice of one.
     *
     * @param socket that to which it is wired, or {@link #ANY_SOCKET}
     * @param parts how many it can be divided into, or 0
     */
    public record Gpu(String type, int socket, int parts) {
        public static final int ANY_SOCKET = -1;
    }

    public NodeLayout {
        sockets = List.copyOf(sockets);
        gpus = List.copyOf(gpus);
        int count = sockets.size();
        if (sockets.stream().anyMatch(cores -> cores < 0) || (wholeSockets && sockets.isEmpty())) {
            throw new BadInputException("sockets need their numbers of cores");
        }
        if (specialised < 0) {
            throw new BadInputException("a node cannot keep fewer than no cores for its system");
        }
        if (gpus.stream().anyMatch(gpu -> gpu.socket() < Gpu.ANY_SOCKET || gpu.socket() >= count || gpu.parts() < 0)) {
            throw new BadInputException("a GPU is on a socket that the node does not have, or has fewer than no parts");
        }
    }

    public static NodeLayout of(int threads, String gpuType, long diskMb) {
        NodeLayout layout = new NodeLayout(threads, gpuType, diskMb, List.of(), false, List.of(), null, 0);
        return layout.equals(PLAIN) ? PLAIN : layout;
    }

    /** Cores are handed out in groups of this many. */
    public int grain() {
        return wholeSockets ? Math.max(threads, Collections.max(sockets)) : threads;
    }

    /** The number of a socket's first core. */
    public int firstCore(int socket) {
        int first = 0;
        for (int before = 0; before < socket; before++) {
            first += sockets.get(before);
        }
        return first;
    }

    public boolean bindsGpus() {
        return gpus.stream().anyMatch(gpu -> gpu.socket() != Gpu.ANY_SOCKET);
    }

    /** A node's size with its GPUs counted by type as well. */
    public Resources typed(Resources size) {
        if (size.gpus() == 0 || size.untyped(Resource.GPUS) == 0) {
            return size;
        }
        Resources types =
                gpuType.isEmpty() ? Resources.NONE : Resources.NONE.with(Resource.GPUS.ofType(gpuType), size.gpus());
        for (Gpu gpu : gpuType.isEmpty() ? gpus : List.<Gpu>of()) {
            Resource kind = Resource.GPUS.ofType(gpu.type());
            types = types.with(kind, types.get(kind) + 1);
        }
        return size.typedFrom(types);
    }
}

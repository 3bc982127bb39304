package org.slipway.model.resource;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import org.slipway.model.time.Times;

/**
 * Says whether one need fits a node, and what it takes of it. A node's room is the cores that the job could use there,
 * given all that those come with; it is 0 if the job does not fit.
 */
public final class Allocator {
    private static final int GPUS = Resource.GPUS.place;
    private static final int MEMORY = Resource.MEMORY.place;

    private final NodeNeed need;
    private final ResourceIndex index;
    private final boolean whole;
    private final boolean tracksMemory;
    private final int threads;
    private final List<Resource> needed;
    private final boolean offered;
    /** Whether anything goes by its cores or tasks. */
    private final boolean proportional;

    // By kind, as the index numbers them.
    private final long[] least;
    private final long[] perCore;
    private final long[] perTask;

    /**
     * @param whole whether the job takes its nodes whole
     * @param tracksMemory if not, a node must be large enough, but what its other jobs use does not count
     * @param threads the most that any node hands out together; what goes by cores is charged for all of them
     */
    public Allocator(NodeNeed need, ResourceIndex index, boolean whole, boolean tracksMemory, int threads) {
        this.need = need;
        this.index = index;
        this.whole = whole;
        this.tracksMemory = tracksMemory;
        this.threads = threads;
        needed = need.kinds();
        offered = index.kinds().containsAll(needed);
        proportional = need.coresPerTask() > 1
                || !need.perCore().equals(Resources.NONE)
                || !need.perTask().equals(Resources.NONE);
        perCore = index.vector(need.perCore(), 1);
        perTask = index.vector(need.perTask(), 1);
        least = index.vector(need.perNode(), 1);
        Arrays.setAll(least, kind -> Math.max(least[kind], perCore[kind] * need.minCores()));
    }

    public NodeNeed need() {
        return need;
    }

    public boolean whole() {
        return whole;
    }

    /** The room of a node whose free amounts begin at a cell. */
    public int room(Resources size, long[] free, int at) {
        long cores = free[at];
        if (!offered || (whole && cores < size.cores())) {
            return 0;
        }
        long memory = tracksMemory ? free[at + MEMORY] : size.memoryMb();
        if (need.allMemory() && memory < size.memoryMb()) {
            return 0;
        }
        if (!proportional && least.length == Resource.STANDARD.size()) {
            return cores < need.minCores() || free[at + GPUS] < least[GPUS] || memory < least[MEMORY] ? 0 : (int) cores;
        }
        cores = within(GPUS, free[at + GPUS], within(MEMORY, memory, cores));
        for (int kind = MEMORY + 1; kind < least.length; kind++) {
            cores = within(kind, free[at + kind], cores);
        }
        cores -= need.coresPerTask() > 1 ? cores % need.coresPerTask() : 0;
        return cores >= need.minCores() ? (int) cores : 0;
    }

    /** How many of some cores can have their share of what is left of a kind. */
    private long within(int kind, long left, long cores) {
        long byCore = perCore[kind] > 0 ? Math.min(cores, Times.floor(left / perCore[kind], threads)) : cores;
        long byTask = perTask[kind] > 0 ? Math.min(byCore, left / perTask[kind] * need.coresPerTask()) : byCore;
        return left < least[kind] ? 0 : byTask;
    }

    public int emptyRoom(Resources size) {
        return room(size, index.vector(size, 1), 0);
    }

    /** Whether a node has the cores, the memory and the disk, whatever its devices. */
    public boolean largeEnough(Resources size, NodeLayout layout) {
        return size.cores() >= need.minCores()
                && size.memoryMb() >= need.amountFor(Resource.MEMORY, need.minCores(), size)
                && layout.diskMb() >= need.diskMb();
    }

    public boolean hasDeviceTypes(NodeLayout layout) {
        return need.gpuType().isEmpty() || need.gpuType().equalsIgnoreCase(layout.typeOf(Resource.GPUS));
    }

    /** What the job holds of a shared node on which it uses so many cores. It is charged for whole groups of threads. */
    public Resources take(int cores, Resources size, NodeLayout layout) {
        int held = (int) Math.min(size.cores(), Times.ceiling(cores, layout.threads()));
        ToLongFunction<Resource> other =
                kind -> need.amountFor(kind, need.perTask().get(kind) > 0 ? cores : held, size);
        return Resources.of(needed, kind -> kind == Resource.CORES ? held : other.applyAsLong(kind));
    }
}

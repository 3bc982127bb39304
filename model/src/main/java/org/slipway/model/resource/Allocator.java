package org.slipway.model.resource;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.slipway.model.time.Times;

/**
 * Says whether one need fits a node, and what it takes of it. A node's room is the cores that the job could use there,
 * given all that those come with; it is 0 if the job does not fit. For a job that only says how many GPUs it wants in
 * all, room is counted in GPUs.
 */
public final class Allocator {
    private static final int GPUS = Resource.GPUS.place;
    private static final int MEMORY = Resource.MEMORY.place;

    private record Taken(int room, Resources size, NodeLayout layout, Resources share) {}

    /** The latest answers of {@link #take}, which a run asks for each node of each promise. Threads may race for a place. */
    private final @Nullable Taken[] taken = new Taken[67];

    private final NodeNeed need;
    private final ResourceIndex index;
    private final boolean whole;
    private final boolean tracksMemory;
    private final int mostCores;
    private final List<Resource> needed;
    private final boolean offered;
    private final boolean countsGpus;

    /** Whether it needs only cores, memory and so many GPUs of each node, as most jobs do. */
    private final boolean plain;

    /** The GPUs, or the parts of one, that it asks for; else null. */
    private final @Nullable Resource device;

    // By kind, as the index numbers them.
    private final long[] least;
    private final long[] perCore;
    private final long[] perTask;

    /**
     * @param whole whether the job takes its nodes whole
     * @param tracksMemory if not, a node must be large enough, but what its other jobs use does not count
     * @param mostCores the most that it may hold of a node
     * @param parts the kinds into which any node divides its GPUs
     */
    public Allocator(
            NodeNeed need,
            ResourceIndex index,
            boolean whole,
            boolean tracksMemory,
            int mostCores,
            Set<Resource> parts) {
        this.need = need;
        this.index = index;
        this.whole = whole;
        this.tracksMemory = tracksMemory;
        this.mostCores = mostCores;
        countsGpus = need.gpus().inAll() > 0;
        needed = need.kinds();
        offered = index.kinds().containsAll(needed);
        perCore = vector(need.perCore());
        perTask = vector(need.perTask());
        least = vector(need.perNode());
        Arrays.setAll(least, kind -> Math.max(least[kind], perCore[kind] * need.minCores()));
        least[MEMORY] = Math.max(least[MEMORY], least[GPUS] * need.gpus().memoryEachMb());
        device = needed.stream()
                .filter(kind -> kind.family() == Resource.GPUS || parts.contains(kind.family()))
                .filter(kind -> need.amountFor(kind, need.coresPerTask()) > 0)
                .reduce((general, typed) -> typed)
                .orElse(null);
        plain = need.perCore().gpus() == 0
                && need.perTask().equals(Resources.NONE)
                && needed.equals(Resource.STANDARD)
                && need.threads() == ThreadUse.ALL
                && !countsGpus()
                && mostCores == Integer.MAX_VALUE
                && (device == null || parts.isEmpty());
    }

    private long[] vector(Resources amounts) {
        return index.kinds().stream()
                .mapToLong(kind -> amounts.get(need.askedAs(kind)))
                .toArray();
    }

    public NodeNeed need() {
        return need;
    }

    public boolean whole() {
        return whole;
    }

    public @Nullable Resource device() {
        return device;
    }

    public boolean countsGpus() {
        return countsGpus;
    }

    /** The least room that the job uses of each of its nodes. */
    public int leastRoom() {
        return countsGpus() ? 1 : (int) Times.ceiling(need.minCores(), need.coresPerTask());
    }

    /** The room of a node whose free amounts begin at a cell. Its GPUs are taken to be divided as tightly as can be. */
    public int room(Resources size, NodeLayout layout, long[] free, int at) {
        if (plain && !layout.wholeSockets()) {
            return plainRoom(size, layout, free, at);
        }
        return device == null || layout.part() == null
                ? mostRoom(size, layout, free, at)
                : room(NodeSpace.withFree(size, layout, index.amounts(free, at)), 0);
    }

    /** What {@link #mostRoom} comes to for a plain need. Searches spend much of their time here. */
    private int plainRoom(Resources size, NodeLayout layout, long[] free, int at) {
        int cores = (int) free[at];
        long memory = tracksMemory ? free[at + MEMORY] : size.memoryMb();
        if (cores < need.minCores()
                || free[at + GPUS] < least[GPUS]
                || memory < least[MEMORY]
                || (whole && cores < size.cores())
                || (need.allMemory() && memory < size.memoryMb())) {
            return 0;
        }
        if ((double) perCore[MEMORY] * cores > memory) {
            cores = whole && memory < size.memoryMb()
                    ? 0
                    : (int) Times.floor(memory / perCore[MEMORY], layout.threads());
        }
        cores -= need.coresPerTask() > 1 ? cores % need.coresPerTask() : 0;
        return cores < need.minCores() ? 0 : cores;
    }

    /** The room of a node whose seats are known, for a job that wants so many of its devices over all its nodes. */
    public int room(NodeSpace space, long devices) {
        NodeSpace open = need.gpus().bound() ? near(space, devices) : space;
        return mostRoom(space.size(), space.layout(), index.vector(open.usable(), 1), 0);
    }

    /** What the job can use of a node without leaving the sockets of its GPUs. */
    public NodeSpace near(NodeSpace space, long devices) {
        if (device == null || whole) {
            return space;
        }
        boolean fixed = !countsGpus() && need.perNode().get(need.askedAs(device)) > 0;
        long wanted = fixed ? need.amountFor(device, 0) : Math.max(1, devices);
        int ofTasks = fixed || need.perTask().gpus() == 0
                ? 0
                : need.coresPerTask() / need.perTask().gpus();
        return space.onSocketsWith(device, wanted, Math.max(need.gpus().coresEach(), ofTasks));
    }

    /** By the amounts alone, which is no less than by the seats. */
    public int mostRoom(Resources size, NodeLayout layout, long[] free, int at) {
        long memory = tracksMemory ? free[at + MEMORY] : size.memoryMb();
        // Of sockets that differ in size, the smaller are given out only with the whole node.
        boolean uneven = layout.wholeSockets() && size.cores() % layout.grain() != 0;
        long open = uneven && free[at] < size.cores() ? Times.floor(free[at], layout.grain()) : free[at];
        long held = Math.min(open, mostCores);
        if (!offered || (whole && held < size.cores()) || (need.allMemory() && memory < size.memoryMb())) {
            return 0;
        }
        int threads = layout.threads();
        if (perCore[MEMORY] > 0) {
            long affordable = memory / perCore[MEMORY] * (need.threads() == ThreadUse.ONE ? threads : 1);
            boolean crowdedOut = whole && memory < size.memoryMb();
            held = affordable >= held ? held : crowdedOut ? 0 : Times.floor(affordable, layout.grain());
        }
        long cores = memory < least[MEMORY] ? 0 : need.threads() == ThreadUse.ALL ? held : held / threads;
        for (int kind = GPUS; kind < least.length; kind++) {
            cores = within(kind, kind == MEMORY ? memory : free[at + kind], cores);
        }
        cores -= need.coresPerTask() > 1 ? cores % need.coresPerTask() : 0;
        return cores < need.minCores() ? 0 : countsGpus() ? gpusFor(cores, memory, free, at) : (int) cores;
    }

    /** How many of some cores can have their share of what is left of a kind. */
    private long within(int kind, long left, long cores) {
        long byCore = perCore[kind] > 0 ? Math.min(cores, left / perCore[kind]) : cores;
        long byTask = perTask[kind] > 0 ? Math.min(byCore, left / perTask[kind] * need.coresPerTask()) : byCore;
        return left < least[kind] && least[kind] > 0 ? 0 : byTask;
    }

    private int gpusFor(long cores, long memory, long[] free, int at) {
        GpuTerms terms = need.gpus();
        long gpus = Math.min(
                terms.inAll(),
                Math.min(free[at + GPUS], free[at + index.kinds().indexOf(Resource.GPUS.ofType(need.gpuType()))]));
        gpus = terms.coresEach() > 0 ? Math.min(gpus, cores / terms.coresEach()) : gpus;
        return (int) (terms.memoryEachMb() > 0 ? Math.min(gpus, memory / terms.memoryEachMb()) : gpus);
    }

    public int emptyRoom(Resources size, NodeLayout layout) {
        return device == null || layout.gpus().isEmpty()
                ? room(size, layout, index.vector(size, 1), 0)
                : room(new NodeSpace(size, layout, true), size.get(device));
    }

    /** Whether a node has the cores, the memory and the disk, whatever its devices and all that comes with those. */
    public boolean largeEnough(Resources size, NodeLayout layout) {
        return (need.gpus().coresEach() > 0 || size.cores() >= need.minCores())
                && (need.gpus().memoryEachMb() > 0
                        || size.memoryMb() >= need.amountFor(Resource.MEMORY, need.minCores(), size))
                && layout.diskMb() >= need.diskMb();
    }

    /** What the job holds of a shared node on which it uses so much room. It is charged for whole groups of threads. */
    public Resources take(int room, Resources size, NodeLayout layout) {
        Taken last = taken[room % taken.length];
        if (last == null
                || last.room() != room
                || !last.size().equals(size)
                || !last.layout().equals(layout)) {
            last = new Taken(room, size, layout, share(room, size, layout));
            taken[room % taken.length] = last;
        }
        return last.share();
    }

    private Resources share(int room, Resources size, NodeLayout layout) {
        int gpus = countsGpus() ? room : 0;
        int cores = countsGpus() ? Math.max(need.minCores(), gpus * need.gpus().coresEach()) : room;
        int threads = need.threads() == ThreadUse.ALL ? 1 : layout.threads();
        int held = (int) Math.min(size.cores(), Times.ceiling((long) cores * threads, layout.grain()));
        int charged = need.threads() == ThreadUse.ONE ? held / threads : held;
        ToLongFunction<Resource> other = kind -> Math.max(
                need.gpus().amountFor(need.askedAs(kind), gpus),
                need.amountFor(kind, need.perTask().get(need.askedAs(kind)) > 0 ? cores : charged, size));
        return Resources.of(needed, kind -> kind == Resource.CORES ? held : other.applyAsLong(kind));
    }
}

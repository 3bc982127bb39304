package org.slipway.model.resource;

import java.util.List;
import java.util.stream.Stream;
import org.slipway.model.message.BadInputException;

/**
 * What a job needs of each of its nodes. Of every kind but cores it gets the most that any of the three amounts comes to.
 *
 * @param maxCores the most cores that it can use on one node, or {@link Integer#MAX_VALUE}
 * @param coresPerTask cores come in multiples of this
 * @param allMemory whether it takes all the memory of whichever node it gets, as with {@code --mem=0}
 * @param gpuType empty for any
 * @param exclusive whether it shares its nodes with no other job
 * @param gpus what of the other amounts comes from its GPUs; they include it for the fewest that a node can have
 */
public record NodeNeed(
        int minCores,
        int maxCores,
        int coresPerTask,
        Resources perNode,
        Resources perCore,
        Resources perTask,
        boolean allMemory,
        String gpuType,
        boolean exclusive,
        long diskMb,
        ThreadUse threads,
        GpuTerms gpus) {
    /** Stands for {@code allMemory} where memory is one number. */
    public static final long ALL_MEMORY = -1;

    public static final NodeNeed ANY = new NodeNeed(1, Integer.MAX_VALUE, 1, 0, 0, 0, "", false);

    public NodeNeed {
        if (minCores < 1 || coresPerTask < 1 || maxCores < minCores) {
            throw new BadInputException(
                    "a job needs at least one core per node and per task, and its most cores per node cannot be below its fewest");
        }
    }

    public NodeNeed(
            int minCores,
            int maxCores,
            int coresPerTask,
            long memoryMb,
            long memoryPerCoreMb,
            int gpus,
            String gpuType,
            boolean exclusive) {
        this(minCores, maxCores, coresPerTask, memoryMb, memoryPerCoreMb, gpus, gpuType, exclusive, 0, 0);
    }

    public NodeNeed(
            int minCores,
            int maxCores,
            int coresPerTask,
            long memoryMb,
            long memoryPerCoreMb,
            int gpus,
            String gpuType,
            boolean exclusive,
            int gpusPerTask,
            long diskMb) {
        this(
                minCores,
                maxCores,
                coresPerTask,
                asked(memoryMb == ALL_MEMORY ? 0 : memoryMb, gpus),
                asked(memoryPerCoreMb, 0),
                asked(0, gpusPerTask),
                memoryMb == ALL_MEMORY,
                gpuType,
                exclusive,
                diskMb,
                ThreadUse.ALL,
                GpuTerms.NONE);
    }

    private static Resources asked(long memoryMb, int gpus) {
        if (memoryMb < 0 || gpus < 0) {
            throw new BadInputException("a job cannot ask for negative memory or GPUs");
        }
        return memoryMb == 0 && gpus == 0 ? Resources.NONE : new Resources(0, memoryMb, gpus);
    }

    /** Per node, or {@link #ALL_MEMORY}. */
    public long memoryMb() {
        return allMemory ? ALL_MEMORY : perNode.memoryMb();
    }

    /** The standard kinds, and the generic ones and the types that it asks for. */
    public List<Resource> kinds() {
        if (gpuType.isEmpty() && perNode.isStandard() && perCore.isStandard() && perTask.isStandard()) {
            return Resource.STANDARD;
        }
        Stream<Resource> asked = Stream.of(perNode, perCore, perTask).flatMap(amounts -> amounts.kinds().stream());
        return ResourceIndex.inOrder(Stream.concat(asked, Stream.of(Resource.GPUS.ofType(gpuType))));
    }

    /** The kind under which an amount is asked for, which for the job's type of GPU is GPUs. */
    public Resource askedAs(Resource kind) {
        return kind.isType() && kind.family() == Resource.GPUS && kind.type().equalsIgnoreCase(gpuType)
                ? Resource.GPUS
                : kind;
    }

    /** How much of a kind so many cores come with, where that does not depend on the node. */
    public long amountFor(Resource wanted, int cores) {
        Resource kind = askedAs(wanted);
        return Math.max(
                perNode.get(kind), Math.max(perCore.get(kind) * cores, perTask.get(kind) * (cores / coresPerTask)));
    }

    /** The same on a node of the given size. */
    public long amountFor(Resource kind, int cores, Resources size) {
        return allMemory && kind == Resource.MEMORY ? size.memoryMb() : amountFor(kind, cores);
    }

    /** So many cores of a node, with all that they come with. */
    public Resources shareFor(int cores, Resources size) {
        return Resources.of(kinds(), kind -> kind == Resource.CORES ? cores : amountFor(kind, cores, size));
    }

    public NodeNeed with(Resources node, Resources core, boolean all) {
        return new NodeNeed(
                minCores, maxCores, coresPerTask, node, core, perTask, all, gpuType, exclusive, diskMb, threads, gpus);
    }

    public NodeNeed withMemoryPerCore(long megabytes) {
        return with(perNode, perCore.with(Resource.MEMORY, megabytes), allMemory);
    }

    /** So much for each node, or {@link #ALL_MEMORY}, and none for each core. */
    public NodeNeed withMemory(long megabytes) {
        return with(
                perNode.with(Resource.MEMORY, Math.max(0, megabytes)),
                perCore.with(Resource.MEMORY, 0),
                megabytes == ALL_MEMORY);
    }

    public NodeNeed withPerTask(Resources changed) {
        return new NodeNeed(
                minCores,
                maxCores,
                coresPerTask,
                perNode,
                perCore,
                changed,
                allMemory,
                gpuType,
                exclusive,
                diskMb,
                threads,
                gpus);
    }

    /** With at least what those terms come to for the fewest GPUs that it has on a node. */
    public NodeNeed with(ThreadUse use, GpuTerms terms) {
        Resources node = terms.inAll() > 0 && perNode.gpus() == 0 ? perNode.with(Resource.GPUS, 1) : perNode;
        if (!allMemory && node.memoryMb() == 0 && perCore.memoryMb() == 0) {
            node = node.with(Resource.MEMORY, node.gpus() * terms.memoryEachMb());
        }
        int least = (int) Math.min(Integer.MAX_VALUE, Math.max(minCores, (long) node.gpus() * terms.coresEach()));
        return new NodeNeed(
                least,
                Math.max(least, maxCores),
                coresPerTask,
                node,
                perCore,
                perTask,
                allMemory,
                gpuType,
                exclusive,
                diskMb,
                use,
                terms);
    }
}

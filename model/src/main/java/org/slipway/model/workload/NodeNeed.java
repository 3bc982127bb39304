package org.slipway.model.workload;

import org.slipway.model.cluster.Resources;
import org.slipway.model.message.BadInputException;

/**
 * What a job needs of each of its nodes.
 *
 * @param maxCores the most cores that it can use on one node, or {@link Integer#MAX_VALUE}
 * @param coresPerTask cores come in multiples of this
 * @param memoryMb per node, or {@link #ALL_MEMORY}
 * @param gpuType empty for any
 * @param exclusive whether it shares its nodes with no other job
 */
public record NodeNeed(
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
    /** All the memory of whichever node the job gets, as with {@code --mem=0}. */
    public static final long ALL_MEMORY = -1;

    public static final NodeNeed ANY = new NodeNeed(1, Integer.MAX_VALUE, 1, 0, 0, 0, "", false);

    public NodeNeed {
        if (minCores < 1 || coresPerTask < 1 || maxCores < minCores) {
            throw new BadInputException(
                    "a job needs at least one core per node and per task, and its most cores per node cannot be below its fewest");
        }
        if (memoryMb < ALL_MEMORY || memoryPerCoreMb < 0 || gpus < 0 || gpusPerTask < 0) {
            throw new BadInputException("a job cannot ask for negative memory or GPUs");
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

    /** The GPUs that so many cores come with. */
    public int gpusFor(int cores) {
        return Math.max(gpus, gpusPerTask * (cores / coresPerTask));
    }

    /** The memory that so many cores come with, on a node of the given size. */
    public long memoryFor(int cores, Resources size) {
        return memoryMb == ALL_MEMORY ? size.memoryMb() : Math.max(memoryMb, memoryPerCoreMb * cores);
    }

    public NodeNeed withMemoryPerCore(long megabytes) {
        return new NodeNeed(
                minCores, maxCores, coresPerTask, memoryMb, megabytes, gpus, gpuType, exclusive, gpusPerTask, diskMb);
    }
}

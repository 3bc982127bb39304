package org.slipway.model.sched.placement;

import org.slipway.model.cluster.Resources;
import org.slipway.model.time.Times;
import org.slipway.model.workload.NodeNeed;

/**
 * Turns what is free on a node into its room: the cores that a job could use there, or 0 if it does not fit.
 *
 * @param whole whether the job takes its nodes whole
 * @param threads the most that any node hands out together; memory is charged for all of them
 */
public record Sizing(NodeNeed need, boolean whole, boolean tracksMemory, int threads) {

    public int room(Resources size, int freeCores, long freeMemory, int freeGpus) {
        if ((whole && freeCores < size.cores()) || freeGpus < need.gpus()) {
            return 0;
        }
        long memory = tracksMemory ? freeMemory : size.memoryMb();
        if (memory < need.memoryFor(need.minCores(), size)) {
            return 0;
        }
        int cores = need.memoryPerCoreMb() > 0
                ? (int) Math.min(freeCores, Times.floor(memory / need.memoryPerCoreMb(), threads))
                : freeCores;
        cores = need.gpusPerTask() > 0 ? Math.min(cores, freeGpus / need.gpusPerTask() * need.coresPerTask()) : cores;
        cores -= need.coresPerTask() > 1 ? cores % need.coresPerTask() : 0;
        return cores >= need.minCores() ? cores : 0;
    }

    public int emptyRoom(Resources size) {
        return room(size, size.cores(), size.memoryMb(), size.gpus());
    }
}

package org.slipway.model.resource;

import org.slipway.model.message.BadInputException;

/**
 * What goes with a job's GPUs.
 *
 * @param inAll how many it wants over all its nodes, however they are spread; 0 if they go by node or task
 * @param coresEach the cores that each comes with, or 0
 * @param memoryEachMb the memory that must be free for each, or 0
 * @param bound whether its cores must be on the sockets of its GPUs
 */
public record GpuTerms(int inAll, int coresEach, long memoryEachMb, boolean bound) {
    public static final GpuTerms NONE = new GpuTerms(0, 0, 0, false);

    public GpuTerms {
        if (inAll < 0 || coresEach < 0 || memoryEachMb < 0) {
            throw new BadInputException("a job cannot ask for negative GPUs, or cores or memory for each");
        }
    }

    /** How much of a kind so many GPUs amount to. */
    public long amountFor(Resource kind, long gpus) {
        return gpus
                * (kind == Resource.GPUS
                        ? 1
                        : kind == Resource.CORES ? coresEach : kind == Resource.MEMORY ? memoryEachMb : 0);
    }
}

package org.slipway.model.cluster;

import org.slipway.model.message.BadInputException;

/** What a node has, or what a job holds of one node. */
public record Resources(int cores, long memoryMb, int gpus) {
    public static final Resources NONE = new Resources(0, 0, 0);

    public Resources {
        if (cores < 0 || memoryMb < 0 || gpus < 0) {
            throw new BadInputException("cores, memory and GPUs cannot be negative");
        }
    }
}

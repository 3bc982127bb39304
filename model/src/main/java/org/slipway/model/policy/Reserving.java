package org.slipway.model.policy;

/** What a promise holds. */
public enum Reserving {
    /** Just the cores, memory and GPUs that the job needs, in the earliest hole. */
    RESOURCES,
    /** Whole nodes, found by Slurm's search of its table of time slices. */
    WHOLE_NODES
}

package org.slipway.model.resource;

/** How a job uses a core that has several hardware threads. It holds them all in any case. */
public enum ThreadUse {
    /** Each thread counts as one of its cores. */
    ALL,
    /** Only one does, and memory goes by that one. */
    ONE,
    /** Only one does, but memory goes by all of them. */
    ONE_TASK
}

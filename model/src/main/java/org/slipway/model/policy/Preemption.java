package org.slipway.model.policy;

/** What becomes of a running job that another needs out of the way. */
public enum Preemption {
    OFF,
    REQUEUE,
    CANCEL,
    /** It keeps its memory and devices, and goes on once its cores are free again. */
    SUSPEND;

    /** What gives one job the right to preempt another. */
    public enum By {
        /** A higher tier. */
        PARTITION,
        /** A QOS that lists the other's. */
        QOS
    }
}

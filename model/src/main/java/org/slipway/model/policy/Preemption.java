package org.slipway.model.policy;

/** What becomes of a running job that a job of a higher partition tier needs out of the way. */
public enum Preemption {
    OFF,
    REQUEUE,
    CANCEL
}

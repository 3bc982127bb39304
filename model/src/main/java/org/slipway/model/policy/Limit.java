package org.slipway.model.policy;

/** The most of something that jobs may hold. */
public record Limit(Scope scope, Measure measure, long most) {

    /** Whose jobs count together. */
    public enum Scope {
        /** All running jobs of the QOS, or of the association and those below it. */
        GROUP,
        USER,
        ACCOUNT,
        JOB
    }

    /** What is counted. Memory is in megabytes; seconds are a job's time limit. */
    public enum Measure {
        JOBS,
        CORES,
        NODES,
        GPUS,
        MEMORY,
        SECONDS,
        /** Cores times the minutes that are left of the limit. */
        CORE_MINUTES_LEFT
    }
}

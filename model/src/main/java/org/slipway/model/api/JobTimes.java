package org.slipway.model.api;

import java.time.LocalDateTime;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** When and where a job, or one task of an array, is planned to run or ran. Times are the cluster's local time. */
public final class JobTimes {
    private final String job;
    private final @Nullable LocalDateTime start;
    private final @Nullable LocalDateTime end;
    private final String nodes;
    private final String reason;

    JobTimes(String job, @Nullable LocalDateTime start, @Nullable LocalDateTime end, String nodes, String reason) {
        this.job = job;
        this.start = start;
        this.end = end;
        this.nodes = nodes;
        this.reason = reason;
    }

    /** The scheduler's own id. */
    public String job() {
        return job;
    }

    /** Empty for a job that has no promise, or that never starts. */
    public Optional<LocalDateTime> start() {
        return Optional.ofNullable(start);
    }

    public Optional<LocalDateTime> end() {
        return Optional.ofNullable(end);
    }

    /** A host list, which may be empty. */
    public String nodes() {
        return nodes;
    }

    /** In a plan, the reason that the command line prints; in a run, empty. */
    public String reason() {
        return reason;
    }
}

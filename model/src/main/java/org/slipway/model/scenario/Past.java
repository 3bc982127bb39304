package org.slipway.model.scenario;

import java.util.List;
import org.slipway.model.workload.Job;

/**
 * What an accounting history adds to a snapshot.
 *
 * @param jobs those that ended before it, in order of submission, with their run times
 * @param waits for a history that is replayed, how long each of the snapshot's jobs really waited, or -1; else empty
 * @param earlierWaits the same for {@code jobs}; empty where that was not recorded
 */
public record Past(List<Job> jobs, List<Long> waits, List<Long> earlierWaits) {
    public static final Past NONE = new Past(List.of(), List.of());

    public Past {
        jobs = List.copyOf(jobs);
        waits = List.copyOf(waits);
        earlierWaits = List.copyOf(earlierWaits);
    }

    public Past(List<Job> jobs, List<Long> waits) {
        this(jobs, waits, List.of());
    }
}

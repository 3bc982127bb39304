package org.slipway.model.study.backtest;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.study.Recorded;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/**
 * A job's recorded way through the queue.
 *
 * @param start {@link Times#FOREVER} if it has not started
 * @param end the same if it has not ended
 */
record Visit(String id, Job job, long start, long end) {
    /** Of the history's jobs whose wait is known, in order of submission. */
    static List<Visit> recorded(Snapshot snapshot, Past past) {
        return past.waits().isEmpty()
                ? recorded(past.jobs(), past.earlierWaits())
                : recorded(snapshot.jobs(), past.waits());
    }

    /** Of a snapshot's task. */
    static Visit underWay(String id, Job job) {
        Job.Running running = job.running();
        return new Visit(
                id, job, running == null ? Times.FOREVER : Math.max(job.submit(), running.start()), Times.FOREVER);
    }

    private static List<Visit> recorded(List<Job> jobs, List<Long> waits) {
        return Recorded.of(jobs, waits).stream()
                .map(one -> new Visit(one.job().id(), one.job(), one.start(), one.end()))
                .toList();
    }

    /** Each is its own, which also spares hashing its job. */
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }

    long submit() {
        return job.submit();
    }

    long limit() {
        return job.limit();
    }

    int cores() {
        return job.request().cores();
    }

    String user() {
        return job.owner().user();
    }

    String partition() {
        return job.partitions().isEmpty() ? "" : job.partitions().get(0);
    }

    /** 1 core, 2 to 3, 4 to 7 and so on. */
    int sizeClass() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(cores());
    }
}

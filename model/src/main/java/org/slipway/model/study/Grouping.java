package org.slipway.model.study;

import org.slipway.model.cluster.Partition;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.workload.Job;

/** A way to tell apart those whom a change touches. */
public enum Grouping {
    PARTITION,
    QOS,
    ACCOUNT,
    SIZE;

    /** The group of a job, or empty where the input does not say. A job of several partitions counts in its first. */
    public String of(Snapshot snapshot, Job job) {
        return switch (this) {
            case PARTITION ->
                snapshot.partitionsOf(job).stream()
                        .map(Partition::name)
                        .findFirst()
                        .orElse("");
            case QOS -> job.owner().qos();
            case ACCOUNT -> job.owner().account();
            case SIZE -> size(job.request().cores());
        };
    }

    /** As in "partition gpu" or "jobs of 5 to 16 cores". */
    public String title(String group) {
        return switch (this) {
            case PARTITION -> "partition " + group;
            case QOS -> "QOS " + group;
            case ACCOUNT -> "account " + group;
            case SIZE -> "jobs of " + group;
        };
    }

    private static String size(long cores) {
        long most = 1;
        while (most < cores) {
            most *= 4;
        }
        return most == 1 ? "1 core" : (most / 4 + 1) + " to " + most + " cores";
    }
}

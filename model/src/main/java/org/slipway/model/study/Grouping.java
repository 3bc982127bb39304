package org.slipway.model.study;

import java.util.List;
import org.slipway.model.cluster.Partition;
import org.slipway.model.message.Phrases;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.workload.Job;

/** A way to tell apart those whom a change touches. */
public enum Grouping {
    PARTITION,
    QOS,
    ACCOUNT,
    SIZE,
    RESOURCE;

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
            case RESOURCE -> resources(snapshot, job);
        };
    }

    /** As in "partition gpu" or "jobs of 5 to 16 cores". */
    public String title(String group) {
        return switch (this) {
            case PARTITION -> "partition " + group;
            case QOS -> "QOS " + group;
            case ACCOUNT -> "account " + group;
            case SIZE -> "jobs of " + group;
            case RESOURCE -> "jobs with " + group;
        };
    }

    private static String size(long cores) {
        long most = 1;
        while (most < cores) {
            most *= 4;
        }
        return most == 1 ? "1 core" : (most / 4 + 1) + " to " + most + " cores";
    }

    /** What a job asks for besides cores and memory. */
    private static String resources(Snapshot snapshot, Job job) {
        List<String> kinds = snapshot.cluster().resources().kinds().stream()
                .filter(kind -> !kind.equals(Resource.CORES) && !kind.equals(Resource.MEMORY) && !kind.isType())
                .filter(kind -> job.request().total(kind) > 0)
                .map(Resource::toString)
                .toList();
        return kinds.isEmpty() ? "cores only" : Phrases.list(kinds);
    }
}

package org.slipway.model.scenario;

import java.util.Optional;
import org.slipway.model.cluster.JobDefaults;
import org.slipway.model.cluster.Partition;
import org.slipway.model.policy.WorkloadSettings;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** Gives a job that took a default what it would have taken under the new one. A job that asks for just the old value is taken to have taken it. */
record ChangedDefaults(Snapshot before, Snapshot after) {
    /** In megabytes. At most one of the two is set. */
    private record UsualMemory(long perCore, long perNode) {
        static UsualMemory in(Partition partition, Snapshot site) {
            JobDefaults own = partition.terms().defaults();
            return own.memoryPerCore() + own.memoryPerNode() > 0
                    ? new UsualMemory(own.memoryPerCore(), own.memoryPerCore() > 0 ? 0 : own.memoryPerNode())
                    : new UsualMemory(site.policy().get(WorkloadSettings.DEFAULT_MEMORY), 0);
        }

        /** Where there is no default at all, a job that names no memory is given all of a node's. */
        boolean wasTakenBy(NodeNeed need) {
            return need.allMemory()
                    ? perCore + perNode == 0
                    : need.memoryMb() == perNode && need.perCore().memoryMb() == perCore;
        }
    }

    boolean any() {
        return after.cluster().partitions().stream()
                        .anyMatch(one -> before.cluster()
                                .partition(one.name())
                                .filter(old -> old.terms().defaults().limit()
                                                != one.terms().defaults().limit()
                                        || !UsualMemory.in(old, before).equals(UsualMemory.in(one, after)))
                                .isPresent())
                || !before.policy()
                        .get(WorkloadSettings.DEFAULT_MEMORY)
                        .equals(after.policy().get(WorkloadSettings.DEFAULT_MEMORY));
    }

    /** A job has the defaults of its first partition. One that is new has only ever had the cluster's. */
    Job rewritten(Job job) {
        return after.partitionsOf(job).stream()
                .findFirst()
                .map(now -> {
                    Optional<Partition> old = before.cluster().partition(now.name());
                    Job limited = old.map(one -> withLimit(job, one, now)).orElse(job);
                    return withMemory(limited, UsualMemory.in(old.orElse(now), before), UsualMemory.in(now, after));
                })
                .orElse(job);
    }

    private static Job withLimit(Job job, Partition old, Partition now) {
        boolean changed =
                old.terms().defaults().limit() != now.terms().defaults().limit();
        return changed && job.limit() == usualLimit(old) && usualLimit(now) != Times.FOREVER
                ? job.withLimit(usualLimit(now))
                : job;
    }

    private static long usualLimit(Partition partition) {
        long own = partition.terms().defaults().limit();
        return own > 0 ? own : partition.maxTime();
    }

    private static Job withMemory(Job job, UsualMemory old, UsualMemory now) {
        NodeNeed need = job.request().need();
        return old.equals(now) || !old.wasTakenBy(need)
                ? job
                : job.withRequest(
                        job.request().with(need.withMemory(now.perNode()).withMemoryPerCore(now.perCore())));
    }
}

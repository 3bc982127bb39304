package org.slipway.model.scenario;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.policy.WorkloadSettings;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** The settings that change the jobs themselves. They act after every other edit. */
final class Workloads {
    private Workloads() {}

    static Snapshot shaped(Snapshot snapshot, Snapshot base) {
        Policy policy = snapshot.policy();
        long load = policy.get(WorkloadSettings.SCALE);
        long slack = policy.get(WorkloadSettings.SLACK);
        long memory = policy.get(WorkloadSettings.DEFAULT_MEMORY);
        long observedMemory = base.policy().get(WorkloadSettings.DEFAULT_MEMORY);
        if (load == 100 && slack == 100 && memory == observedMemory) {
            return snapshot;
        }
        List<Job> jobs = new ArrayList<>();
        List<Job> copies = new ArrayList<>();
        long owed = 50;
        for (Job listed : snapshot.jobs()) {
            if (listed.running() != null) {
                jobs.add(listed);
                continue;
            }
            Job job = withDefaultMemory(
                    withSlack(listed, slack, policy.get(Settings.USAGE)), snapshot, observedMemory, memory);
            // Evenly spread copies keep the mix of users and sizes, and the daily rhythm.
            owed += load;
            for (int copy = 0; owed >= 100; copy++, owed -= 100) {
                if (copy == 0) {
                    jobs.add(job);
                } else {
                    Job again = job.arrivingAs(job.id() + "+" + copy, job.submit());
                    copies.add(again.withPriority(job.priority()).withGates(job.gates()));
                }
            }
        }
        jobs.addAll(copies);
        return snapshot.withJobs(jobs);
    }

    /** A job whose run time is not known has no slack that could be scaled. */
    private static Job withSlack(Job job, long percent, long usage) {
        LongStream runTimes = IntStream.range(0, job.taskCount()).mapToLong(job::runTime);
        long needed = runTimes.max().orElse(Times.NONE);
        return percent == 100 || usage != 0 || needed == Times.NONE || needed >= job.limit()
                ? job
                : job.withLimit(Math.max(1, needed + (job.limit() - needed) * percent / 100));
    }

    private static Job withDefaultMemory(Job job, Snapshot site, long before, long after) {
        NodeNeed need = job.request().need();
        boolean ofPartition = site.partitionsOf(job).stream()
                .map(one -> one.terms().defaults())
                .anyMatch(own -> own.memoryPerCore() + own.memoryPerNode() > 0);
        // Where there is no default at all, a job that names no memory is given all of a node's.
        boolean unstated = need.allMemory()
                ? before == 0 && !ofPartition
                : need.memoryMb() == 0 && need.perCore().memoryMb() == before;
        return before == after || !unstated
                ? job
                : job.withRequest(job.request().with(need.withMemory(0).withMemoryPerCore(after)));
    }
}

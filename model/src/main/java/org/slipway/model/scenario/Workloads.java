package org.slipway.model.scenario;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.policy.WorkloadSettings;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** The settings that change the jobs themselves. They act after every other edit. */
final class Workloads {
    private Workloads() {}

    static Snapshot shaped(Snapshot snapshot, Snapshot base) {
        Policy policy = snapshot.policy();
        long load = policy.get(WorkloadSettings.SCALE);
        long slack = policy.get(WorkloadSettings.SLACK);
        ChangedDefaults defaults = new ChangedDefaults(base, snapshot);
        if (load == 100 && slack == 100 && !defaults.any()) {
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
            Job job = withSlack(defaults.rewritten(listed), slack, policy.get(Settings.USAGE));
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

    /** What edits make of a job that was modelled on those of the unedited snapshot. */
    static UnaryOperator<Job> arriving(List<Edit> edits, Snapshot edited, Snapshot base) {
        Function<Job, Job> change = job -> job;
        for (Edit edit : edits) {
            if (edit instanceof Transfer transfer) {
                change = change.andThen(job -> transfer.moved(job, base));
            }
            if (edit instanceof PartitionEdit.Delete gone) {
                change = change.andThen(job -> job.withPartitions(job.partitions().stream()
                        .filter(name -> !name.equals(gone.partition()))
                        .toList()));
            }
        }
        ChangedDefaults defaults = new ChangedDefaults(base, edited);
        return (defaults.any() ? change.andThen(defaults::rewritten) : change)::apply;
    }
}

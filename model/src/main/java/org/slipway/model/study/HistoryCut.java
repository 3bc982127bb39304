package org.slipway.model.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.WorkloadSettings;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** A replayed history as an admin would have seen it at one instant: only the jobs that have ended have run times. */
public record HistoryCut(Snapshot snapshot, Past past) {
    public static HistoryCut at(Run run, long time) {
        List<Job> present = new ArrayList<>();
        List<Job> ended = new ArrayList<>();
        for (int task = 0; task < run.tasks().count(); task++) {
            Job record = run.tasks().recordOf(task);
            Job job = record.array() == null
                    ? record
                    : record.asTask(task - run.tasks().first(run.tasks().jobOf(task)));
            long start = run.start(task);
            if (start == Times.NONE || start > time) {
                if (job.submit() <= time && job.cancelledAt() > time) {
                    present.add(unforeseen(job));
                }
            } else if (run.end(task) > time) {
                present.add(unforeseen(job)
                        .withRunning(new Job.Running(
                                start, start + job.limit(), run.allocation(task), run.backfilled(task))));
            } else {
                ended.add(unforeseen(job).withRunning(null).withRunTime(run.end(task) - start));
            }
        }
        Snapshot whole = run.snapshot();
        // The jobs have been scaled once already.
        Policy policy = whole.policy().with(WorkloadSettings.SCALE.is(100L)).with(WorkloadSettings.SLACK.is(100L));
        Snapshot then = new Snapshot(
                whole.cluster(),
                present,
                whole.reservations(),
                policy,
                time,
                whole.timeBase(),
                whole.accounting(),
                whole.outages(),
                List.of(),
                false);
        ended.sort(Comparator.comparingLong(Job::submit));
        return new HistoryCut(then, new Past(List.copyOf(ended), List.of()));
    }

    private static Job unforeseen(Job job) {
        return job.withRunTime(Times.NONE).cancelledAfter(Times.FOREVER);
    }
}

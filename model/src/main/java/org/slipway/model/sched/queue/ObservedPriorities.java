package org.slipway.model.sched.queue;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.workload.Job;

/**
 * A job keeps the priority that it was observed with, plus the modelled change from edits and from time. What is not
 * modelled, such as a site factor or a nice value, thus stays as it was.
 */
public final class ObservedPriorities {
    private final Snapshot base;
    private final Set<String> setByHand = new HashSet<>();
    private final Map<String, Job> originals = new HashMap<>();

    public ObservedPriorities(Scenario scenario) {
        base = scenario.base();
        for (Edit edit : scenario.edits()) {
            if (edit instanceof JobEdit.SetPriority set) {
                setByHand.add(set.job());
            } else if (edit instanceof JobEdit.Resize || edit instanceof JobEdit.Move) {
                base.jobs().stream()
                        .filter(job -> job.answersTo(((JobEdit) edit).job()))
                        .forEach(job -> originals.put(job.id(), job));
            }
        }
    }

    public boolean setByHand(Job job) {
        return !setByHand.isEmpty() && job.names().stream().anyMatch(setByHand::contains);
    }

    /** The job with the size and partition that it had when its priority was observed. */
    public Job original(Job job) {
        return originals.getOrDefault(job.id(), job);
    }

    /** For a job with no observed priority, the part that a formula does not explain: the waiting jobs' median, or their least. */
    public double ofNewcomer(ToDoubleFunction<Job> explained, boolean median) {
        double[] seen = base.jobs().stream()
                .filter(job -> job.priority() != Job.NO_PRIORITY && job.running() == null)
                .mapToDouble(job -> job.priority() - explained.applyAsDouble(job))
                .sorted()
                .toArray();
        return seen.length == 0 ? 0 : seen[median ? seen.length / 2 : 0];
    }
}

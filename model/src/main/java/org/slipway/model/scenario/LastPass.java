package org.slipway.model.scenario;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/**
 * The real scheduler's last pass before a capture. Its estimates are for the cluster as it was then.
 *
 * @param at when the pass began, or {@link Times#NONE}
 * @param cutShort whether it may have ended for want of time
 * @param evaluated when the scheduler last looked at each waiting job
 * @param changed the jobs that have since ended, started or become eligible, as they were then
 */
public record LastPass(long at, boolean cutShort, Map<String, Long> evaluated, List<Job> changed) {
    public static final LastPass UNKNOWN = new LastPass(Times.NONE, false, Map.of(), List.of());

    /** With an array's tasks together. The order breaks ties in the queue, and among jobs that end in one second. */
    private static final Comparator<Job> BY_ID = Comparator.comparing(
            job -> job.array() == null ? job.id() : job.array().parent(),
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));

    public LastPass {
        evaluated = Collections.unmodifiableMap(new LinkedHashMap<>(evaluated));
        changed = List.copyOf(changed);
    }

    /** Whether the job is known to have been looked at only before this pass. */
    public boolean missed(String job) {
        return at != Times.NONE && evaluated.getOrDefault(job, at) < at;
    }

    /** The ids of the running jobs that ended within so many seconds of its beginning, in order of end. */
    public List<String> endedWithin(long seconds) {
        return changed.stream()
                .filter(job -> realEnd(job) <= at + seconds)
                .sorted(Comparator.comparingLong(LastPass::realEnd))
                .map(Job::id)
                .toList();
    }

    private static long realEnd(Job job) {
        Job.Running running = job.running();
        return running == null || job.runTime() == Times.NONE ? Times.FOREVER : running.start() + job.runTime();
    }

    /** The snapshot as this pass found it, as far as the records of jobs tell. */
    public Snapshot rewind(Snapshot later) {
        Map<String, Job> gone = new LinkedHashMap<>();
        changed.forEach(job -> gone.put(job.id(), job));
        List<Job> jobs = new ArrayList<>();
        for (Job job : later.jobs()) {
            Job then = requireNonNullElse(gone.remove(job.id()), job);
            Job.Running running = then.running();
            // What no listed job explains is taken to have been held then too.
            jobs.add(
                    running == null || running.start() <= at
                            ? then
                            : then.withRunning(new Job.Running(at, running.end(), running.allocation(), false))
                                    .submittedAt(at));
        }
        jobs.addAll(gone.values());
        jobs.sort(BY_ID);
        return later.withNow(at).withJobs(jobs);
    }
}

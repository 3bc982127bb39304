package org.slipway.model.explain.why;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slipway.model.explain.Words;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Job;

/**
 * When the run starts a waiting task, against the scheduler's promise.
 *
 * @param start in the run, or {@link Times#NONE} if it has none so far
 * @param lastStart that of the last task of its array, or {@link Times#NONE} if that is the same task or has none
 * @param promise the start that the plan shows for it, or {@link Times#NONE}
 * @param kept whether nodes are kept for it then
 * @param difference what the run shows between the two starts, as a sentence; or empty
 * @param before the tasks that the run has on its nodes until then, and that the plan does not have in its way
 */
public record LikelyStart(
        long start, long lastStart, long promise, boolean kept, String difference, List<Why.Obstacle> before) {
    public static LikelyStart of(Run run, Plan plan, Why why, int task) {
        int job = why.diagnosis().job();
        Job record = run.tasks().job(job);
        int last = run.tasks().first(job) + record.taskCount() - 1;
        Optional<Plan.Slot> slot = plan.entry(job).stream()
                .flatMap(entry -> entry.slots().stream())
                .filter(one -> one.task() == task)
                .findFirst();
        long promise = record.taskCount() == 1
                ? why.start()
                : slot.map(Plan.Slot::start).orElse(Times.NONE);
        long start = run.start(task);
        boolean both = start != Times.NONE && promise != Times.NONE;
        return new LikelyStart(
                start,
                last == task ? Times.NONE : run.start(last),
                promise,
                slot.isPresent(),
                both ? new StartGap(run, plan, why, task, promise).sentence(slot) : "",
                start != Times.NONE && why.diagnosis().reason().wantsNodes()
                        ? before(run, plan, why, task)
                        : List.of());
    }

    /** The last to make way comes first, as among the obstacles. */
    private static List<Why.Obstacle> before(Run run, Plan plan, Why why, int task) {
        Words words = new Words(run);
        Set<Integer> listed = why.obstacles().stream().map(Why.Obstacle::job).collect(Collectors.toSet());
        Allocation own = run.allocation(task);
        return IntStream.range(0, run.tasks().count())
                .filter(other -> other != task
                        && run.start(other) != Times.NONE
                        && run.end(other) > plan.at()
                        && run.end(other) <= run.start(task))
                .filter(other -> !listed.contains(run.tasks().jobOf(other))
                        && run.allocation(other).meets(own))
                .boxed()
                .sorted(Comparator.comparingLong((Integer other) -> run.end(other))
                        .reversed())
                .map(other -> {
                    String span = run.start(other) <= plan.at()
                            ? "running until "
                            : words.time(run.start(other), plan.at()) + " to ";
                    String late = run.tasks().recordOf(other).submit() > plan.at() ? ", not submitted yet" : "";
                    return new Why.Obstacle(
                            "Job " + run.tasks().id(other) + ", " + span + words.time(run.end(other), plan.at()) + late,
                            run.tasks().jobOf(other),
                            other,
                            "");
                })
                .toList();
    }

    /** What the run takes for granted about run times and arrivals, to complete "It assumes that". */
    public static String assumptions(Run run, long now) {
        return runTimes(run) + ", and " + arrivals(run, now);
    }

    private static String runTimes(Run run) {
        long share = run.snapshot().policy().get(Settings.USAGE);
        if (share > 0) {
            return "every job uses " + share + "% of its time limit";
        }
        List<Job> jobs = run.snapshot().jobs();
        long known = jobs.stream().filter(job -> job.runTime(0) != Times.NONE).count();
        if (known == 0) {
            return "every job runs to its time limit, since the input has no real run times";
        }
        return known == jobs.size()
                ? "jobs run for as long as the input says"
                : "jobs run for as long as the input says, or else to their limits";
    }

    private static String arrivals(Run run, long now) {
        Policy policy = run.snapshot().policy();
        if (policy.get(Settings.LOAD) > 0) {
            return "more jobs arrive as a load of " + policy.get(Settings.LOAD) + "% for "
                    + Durations.brief(policy.get(Settings.HORIZON));
        }
        long later =
                run.tasks().jobs().stream().filter(job -> job.submit() > now).count();
        return later == 0
                ? "no more jobs arrive"
                : "the input's " + Phrases.count(later, "later job") + (later == 1 ? " arrives" : " arrive");
    }
}

package org.slipway.model.report;

import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.slipway.model.explain.Words;
import org.slipway.model.explain.why.Why;
import org.slipway.model.scenario.Input;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/**
 * Why a job waits or that it does not, as the command line and the library tell it.
 *
 * @param why empty if it does not wait
 * @param start its promised start, or {@link Times#NONE}
 * @param observedCode the scheduler's own reason, or empty
 * @param jobs the ids of those that it waits for
 */
public record JobStatus(
        String job,
        String sentence,
        Optional<Why> why,
        long start,
        String observedCode,
        List<String> waitsFor,
        List<String> jobs,
        List<String> reservations,
        String notModelled) {
    public static JobStatus of(Input input, Run run, Plan plan, int job) {
        Words words = new Words(run);
        String id = words.id(job);
        Optional<Why> why = Why.of(run, plan, job);
        List<Why.Obstacle> obstacles = why.map(Why::obstacles).orElse(List.of());
        return new JobStatus(
                id,
                why.map(one -> (one.sentence() + " " + one.outcome()).strip())
                        .orElseGet(() -> notWaiting(run, plan, job)),
                why,
                why.map(one -> one.turn().promise()).map(Booking::start).orElse(Times.NONE),
                plan.at() == run.begin() ? input.observations().reasons().getOrDefault(id, "") : "",
                obstacles.stream().map(Why.Obstacle::text).toList(),
                obstacles.stream()
                        .map(Why.Obstacle::job)
                        .filter(other -> other >= 0)
                        .map(words::id)
                        .distinct()
                        .toList(),
                obstacles.stream()
                        .map(Why.Obstacle::reservation)
                        .filter(name -> !name.isEmpty())
                        .distinct()
                        .toList(),
                input.observations().notModelled(id));
    }

    /** Of the records that answer to an id or hold its task, one that waits comes first; -1 if there is none. */
    public static int find(Run run, Plan plan, String id) {
        IntPredicate named = job -> run.tasks().job(job).answersTo(id)
                || IntStream.range(0, id.contains("_") ? run.tasks().job(job).taskCount() : 0)
                        .anyMatch(task -> run.tasks().job(job).taskId(task).equals(id));
        return IntStream.concat(
                        plan.waiting().stream().mapToInt(Plan.Entry::job),
                        IntStream.range(0, run.tasks().jobs().size()))
                .filter(named)
                .findFirst()
                .orElse(-1);
    }

    private static String notWaiting(Run run, Plan plan, int job) {
        Words words = new Words(run);
        Job record = run.tasks().job(job);
        return plan.waiting().stream()
                .filter(entry -> entry.job() == job)
                .findFirst()
                .map(entry ->
                        "It does not wait: it starts now. " + entry.reason().sentence())
                .or(() -> plan.running().stream()
                        .filter(slot -> slot.job() == job)
                        .findFirst()
                        .map(slot -> "It does not wait: it has been running since " + words.time(slot.start()) + "."))
                .orElse(
                        record.submit() > plan.at()
                                ? "It is not submitted until " + words.time(record.submit())
                                        + "; look at it then with --at "
                                        + run.snapshot().timeBase().format(record.submit()) + "."
                                : "It has ended.");
    }
}

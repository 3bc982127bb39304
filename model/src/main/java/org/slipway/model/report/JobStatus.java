package org.slipway.model.report;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.explain.Marks;
import org.slipway.model.explain.Words;
import org.slipway.model.explain.why.Why;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Observations;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;

/**
 * Why a job waits or that it does not, as the command line and the library tell it.
 *
 * @param why empty if it does not wait
 * @param start the one that the plan shows, or {@link Times#NONE}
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
        String sentence = why.map(one -> (one.sentence() + " " + one.outcome()).strip())
                .orElseGet(() -> notWaiting(run, plan, job));
        long start = why.map(Why::start).orElse(Times.NONE);
        Observations seen = input.observations();
        String code = plan.at() == run.begin() ? seen.reasons().getOrDefault(id, "") : "";
        if (why.isEmpty() && !code.isEmpty() && plan.entry(job).isPresent()) {
            sentence += " When the capture was made, its scheduler kept it waiting, with the reason " + code + ".";
        }
        List<String> waitsFor = obstacles.stream().map(Why.Obstacle::text).toList();
        List<String> jobs = names(obstacles, one -> one.job() < 0 ? null : words.id(one.job()));
        List<String> reservations = names(obstacles, one -> one.reservation().isEmpty() ? null : one.reservation());
        return new JobStatus(
                id,
                sentence,
                why,
                start,
                code,
                waitsFor,
                jobs,
                reservations,
                Marks.of(input, run, plan).of(id));
    }

    private static List<String> names(List<Why.Obstacle> obstacles, Function<Why.Obstacle, @Nullable String> name) {
        return obstacles.stream().map(name).filter(Objects::nonNull).distinct().toList();
    }

    /** Of the records that answer to an id or hold its task, one that waits comes first; -1 if there is none. */
    public static int find(Run run, Plan plan, String id) {
        IntPredicate named = job -> run.tasks().job(job).answersTo(id)
                || IntStream.range(0, id.contains("_") ? run.tasks().job(job).taskCount() : 0)
                        .anyMatch(task -> run.tasks().job(job).taskId(task).equals(id));
        IntStream waiting = plan.waiting().stream().mapToInt(Plan.Entry::job);
        IntStream all = IntStream.range(0, run.tasks().jobs().size());
        return IntStream.concat(waiting, all).filter(named).findFirst().orElse(-1);
    }

    private static String notWaiting(Run run, Plan plan, int job) {
        Words words = new Words(run);
        long submit = run.tasks().job(job).submit();
        Stream<String> starting = plan.waiting().stream()
                .filter(entry -> entry.job() == job)
                .map(entry ->
                        "It does not wait: it starts now. " + entry.reason().sentence());
        Stream<String> running =
                plan.running().stream().filter(slot -> slot.job() == job).map(slot -> underWay(slot, words));
        String absent = submit > plan.at()
                ? "It is not submitted until " + words.time(submit) + "; look at it then with --at "
                        + run.snapshot().timeBase().format(submit) + "."
                : run.tasks().job(job).cancelledAt() <= plan.at()
                                && run.start(run.tasks().first(job)) == Times.NONE
                        ? "It was cancelled while it waited."
                        : "It has ended.";
        return Stream.concat(starting, running).findFirst().orElse(absent);
    }

    private static String underWay(Plan.Slot slot, Words words) {
        String since = words.time(slot.start());
        if (slot.tenure().suspended()) {
            return "It started at " + since + ", and is suspended while another job has its cores.";
        }
        return "It does not wait: it has been running since " + since + "."
                + (slot.tenure().underNotice()
                        ? " It has been preempted, and its time of grace ends at " + words.time(slot.end()) + "."
                        : "");
    }
}

package org.slipway.model.study;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.slipway.model.explain.Words;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Simulator;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** Finds the smallest changes that start a waiting job by a time. For an array, that is its first waiting task. */
public record DeadlineSearch(String job, long deadline) implements Question {
    @Override
    public Answer answer(Scenario scenario, Trials trials) {
        Snapshot snapshot = scenario.edited();
        snapshot.job(job);
        if (deadline < snapshot.now()) {
            throw new BadInputException("the deadline is before the snapshot's time, "
                    + snapshot.timeBase().brief(snapshot.now()));
        }
        Run before = trials.one(() -> trials.shared(scenario));
        Words words = new Words(before);
        long start = start(before, job);
        if (orNever(start) <= deadline) {
            return new Answer("Job " + job + " starts on " + words.time(start) + " with no change.", List.of());
        }
        List<Answer.Proposal> found = trials
                .map(
                        new DeadlineRemedies(scenario, before, this).all(),
                        lever -> lever.get().map(pulled -> Map.entry(pulled, checked(scenario, before, pulled))))
                .stream()
                .flatMap(Optional::stream)
                .filter(entry -> orNever(entry.getValue().start()) <= deadline)
                .sorted(Comparator.comparingInt((Map.Entry<DeadlineRemedies.Pulled, Answer.Proposal> entry) ->
                                entry.getKey().harshness())
                        .thenComparingInt(entry -> entry.getValue().edits().size())
                        .thenComparingLong(entry -> entry.getValue().effects().lost()))
                .map(Map.Entry::getValue)
                .distinct()
                .toList();
        String opening = "As things stand, job " + job
                + (start == Times.NONE ? " never starts" + obstacle(scenario, job) : " starts on " + words.time(start))
                + ".\n";
        return new Answer(
                opening
                        + found.stream()
                                .findFirst()
                                .map(best -> "The smallest change that starts it by " + words.time(deadline) + ": "
                                        + best.text() + ". It then starts on " + words.time(best.start()) + ". "
                                        + best.effects().sentence())
                                .orElse(
                                        "Nothing that was tried starts it by " + words.time(deadline)
                                                + ": its priority, limit and partition, the backfill window, drained nodes, and holding or cancelling other jobs."),
                found);
    }

    private Answer.Proposal checked(Scenario scenario, Run before, DeadlineRemedies.Pulled pulled) {
        Run run = Trials.finish(scenario.withAll(pulled.edits()));
        return new Answer.Proposal(
                Phrases.list(pulled.edits().stream()
                        .map(edit -> edit.describe(before.snapshot().timeBase()))
                        .toList()),
                pulled.edits(),
                start(run, job),
                Answer.effectsBeside(job, before, run),
                pulled.caveat());
    }

    static int index(List<Job> jobs, String id) {
        return IntStream.range(0, jobs.size())
                .filter(job -> jobs.get(job).running() == null && jobs.get(job).answersTo(id))
                .findFirst()
                .orElseThrow(() -> new BadInputException("job " + id + " is not waiting"));
    }

    static long start(Run run, String id) {
        return run.start(run.tasks().first(index(run.tasks().jobs(), id)));
    }

    static long orNever(long start) {
        return start == Times.NONE ? Times.FOREVER : start;
    }

    static boolean startsBy(Scenario scenario, String id, long time) {
        return orNever(start(Trials.advance(new Simulator(scenario), time), id)) <= time;
    }

    /** Why the first pass leaves a job waiting, in brackets. */
    static String obstacle(Scenario scenario, String id) {
        Run run = new Simulator(scenario).run();
        int index = index(run.tasks().jobs(), id);
        return run.planAt(run.begin()).waiting().stream()
                .filter(entry -> entry.job() == index)
                .findFirst()
                .map(entry -> " (" + entry.reason().label().toLowerCase(Locale.ROOT) + ")")
                .orElse("");
    }

    /** Bisects, to the minute, between a limit that works and a longer one that does not. */
    static long longest(long works, long fails, LongPredicate test) {
        long low = works;
        for (long high = fails; high - low >= 2 * Times.MINUTE; ) {
            long middle = Times.floor((low + high) / 2, Times.MINUTE);
            if (test.test(middle)) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }
}

package org.slipway.model.study;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.explain.Words;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sim.Probe;
import org.slipway.model.sim.Run;
import org.slipway.model.study.Answer.Proposal;
import org.slipway.model.study.DeadlineRemedies.Remedy;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** Finds the smallest changes that start a waiting job by a time. For an array, that is its first waiting task. */
public record DeadlineSearch(String job, long deadline) implements Question {
    private record Checked(int harshness, Proposal proposal) {}

    private static final Comparator<Checked> MILDEST_FIRST = Comparator.comparingInt(Checked::harshness)
            .thenComparingInt(one -> one.proposal().edits().size())
            .thenComparingLong(one -> one.proposal().effects().lost());

    @Override
    public ChangeSpan span(long now) {
        return new ChangeSpan(Math.max(now, deadline), Math.max(now, deadline));
    }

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
        List<Supplier<Optional<Remedy>>> remedies = new DeadlineRemedies(scenario, before, this).all();
        List<Proposal> found =
                trials.map(remedies, remedy -> remedy.get().map(one -> checked(scenario, before, one))).stream()
                        .flatMap(Optional::stream)
                        .filter(one -> orNever(one.proposal().start()) <= deadline)
                        .sorted(MILDEST_FIRST)
                        .map(Checked::proposal)
                        .distinct()
                        .toList();
        String opening = "As things stand, job " + job
                + (start == Times.NONE ? " never starts" + obstacle(before, job) : " starts on " + words.time(start))
                + ".\n";
        String best = found.isEmpty()
                ? "Nothing that was tried starts it by " + words.time(deadline)
                        + ": its priority, limit and partition, the backfill window, drained nodes, and holding or cancelling other jobs."
                : "The smallest change that starts it by " + words.time(deadline) + ": "
                        + found.get(0).text() + ". It then starts on "
                        + words.time(found.get(0).start()) + ". "
                        + found.get(0).effects().sentence();
        return new Answer(opening + best, found);
    }

    private Checked checked(Scenario scenario, Run before, Remedy remedy) {
        Stream<String> deeds = remedy.edits().stream()
                .map(edit -> edit.describe(before.snapshot().timeBase()));
        return new Checked(
                remedy.harshness(),
                tried(Phrases.list(deeds.toList()), remedy.edits(), remedy.caveat(), job, scenario, before));
    }

    /** Runs some edits to the end, for what they do to one job and to the others. */
    static Proposal tried(String text, List<Edit> edits, String caveat, String id, Scenario scenario, Run before) {
        Run run = Trials.finish(scenario.withAll(edits));
        Stream<Shift> others =
                Shift.between(before, run).stream().filter(shift -> !shift.job().answersTo(id));
        return new Proposal(text, edits, start(run, id), Effects.of(others.toList()), caveat);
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
        Probe probe = new Probe(scenario);
        int task = probe.tasks().first(index(probe.tasks().jobs(), id));
        Trials.untilStarted(probe, time, task);
        return orNever(probe.start(task)) <= time;
    }

    /** Why the first pass leaves a job waiting, in brackets. */
    static String obstacle(Run run, String id) {
        return run.planAt(run.begin())
                .entry(index(run.tasks().jobs(), id))
                .map(entry -> " (" + entry.reason().label().toLowerCase(Locale.ROOT) + ")")
                .orElse("");
    }
}

package org.slipway.model.study;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Words;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.ReservationEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.slurm.Foresight;
import org.slipway.model.sim.Run;
import org.slipway.model.study.Answer.Proposal;
import org.slipway.model.time.Times;

/**
 * Finds when some nodes can be taken down at least cost.
 *
 * @param wanted the start that was thought of, or {@link Times#NONE}
 * @param within how far ahead the slots may start
 * @param step between the starts that are tried
 */
public record SlotSearch(String nodes, long wanted, long length, long within, long step) implements Question {
    public static final long USUAL_WITHIN = 7 * Times.DAY;
    public static final long USUAL_STEP = 6 * Times.HOUR;
    private static final int MOST_SLOTS = 2000;
    /** Among assumed jobs, slots are run until they come to about this many tasks in all. */
    private static final int MOST_TASKS = 300_000;

    private static final int FEWEST_RUN = 3;

    private record Slot(Proposal proposal, long stillRunning, Optional<String> unknown) {
        String sentence() {
            return unknown.map(proposal.effects()::sentenceDespite).orElseGet(proposal.effects()::sentence);
        }
    }

    public SlotSearch {
        if (length < 1 || step < 1 || within < step || within / step > MOST_SLOTS) {
            throw new BadInputException(
                    "the maintenance must end after it starts, and from 1 to " + MOST_SLOTS + " slots can be tried");
        }
    }

    @Override
    public ChangeSpan span(long now) {
        long last = Math.max(wanted, now + within);
        return new ChangeSpan(last, last + length);
    }

    @Override
    public Answer answer(Scenario scenario, Trials trials) {
        return answer(scenario, future(AssumedFuture.Kind.KNOWN, scenario, Past.NONE), trials);
    }

    @Override
    public Answer answer(Scenario scenario, AssumedFuture future, Trials trials) {
        NodeSet down = scenario.edited().cluster().someNamed(nodes);
        List<Long> starts = starts(scenario.edited());
        Run before = trials.one(() -> trials.shared(future.applyTo(scenario)));
        boolean assumed = future.assumedJobs() > 0;
        List<Long> chosen = assumed ? shortlist(starts, before, down) : starts;
        // Among thousands of jobs any change reshuffles many, as often for the better as for the worse.
        ToLongFunction<Effects> cost = assumed ? Effects::net : Effects::lost;
        List<Slot> ranked = trials.map(chosen, start -> tried(future, before, down, start)).stream()
                .sorted(Comparator.comparingLong(Slot::stillRunning)
                        .thenComparing(slot -> slot.unknown().isPresent())
                        .thenComparingInt(slot -> slot.proposal().effects().stranded())
                        .thenComparingLong(
                                slot -> cost.applyAsLong(slot.proposal().effects()))
                        .thenComparingLong(slot -> slot.proposal().start()))
                .toList();
        List<String> lines = summary(ranked, before);
        if (chosen.size() < starts.size()) {
            lines.add("Another " + Phrases.count(starts.size() - chosen.size(), "slot")
                    + " would displace more work, and were not run.");
        }
        if (future.isRandom()) {
            lines.add(
                    "Assumed jobs come at random, so late slots differ mostly by chance. To learn the quiet hours, open a week of sacct with the snapshot.");
        }
        return new Answer(
                String.join("\n", lines), ranked.stream().map(Slot::proposal).toList());
    }

    private List<Long> starts(Snapshot snapshot) {
        if (wanted != Times.NONE && wanted < snapshot.now()) {
            throw new BadInputException("the maintenance would start before the snapshot's time, "
                    + snapshot.timeBase().brief(snapshot.now()));
        }
        long anchor = wanted == Times.NONE ? -snapshot.timeBase().origin() : wanted;
        long first = anchor + Times.ceiling(snapshot.now() - anchor, step);
        Stream<Long> regular = Stream.iterate(first, start -> start < snapshot.now() + within, start -> start + step);
        return Stream.concat(regular, Stream.of(wanted))
                .filter(start -> start != Times.NONE)
                .distinct()
                .toList();
    }

    /** The one that was asked for, and those in which the nodes would have had least to do. */
    private List<Long> shortlist(List<Long> starts, Run before, NodeSet down) {
        int most = Math.max(FEWEST_RUN, MOST_TASKS / before.tasks().count());
        if (starts.size() <= most) {
            return starts;
        }
        Map<Long, Double> displaced =
                starts.stream().collect(Collectors.toMap(start -> start, start -> displaced(before, down, start)));
        Stream<Long> quietest = starts.stream()
                .sorted(Comparator.comparingLong((Long start) -> stillRunning(before.snapshot(), down, start))
                        .thenComparing(displaced::get))
                .limit(most);
        return Stream.concat(quietest, Stream.of(wanted).filter(starts::contains))
                .distinct()
                .toList();
    }

    /** The core-seconds, up to a slot's end, of the jobs that would meet it. */
    private double displaced(Run before, NodeSet down, long start) {
        return IntStream.range(0, before.tasks().count())
                .filter(task -> before.start(task) != Times.NONE
                        && before.start(task) < start + length
                        && before.end(task) > start)
                .mapToDouble(task -> (double) before.allocation(task).total(Resource.CORES, down)
                        * (Math.min(before.end(task), start + length) - before.start(task)))
                .sum();
    }

    private Slot tried(AssumedFuture future, Run before, NodeSet down, long start) {
        Snapshot snapshot = before.snapshot();
        List<Edit> edits = List.of(new ReservationEdit.Reserve(
                snapshot.unusedReservationName("maintenance"), start, start + length, nodes, true));
        long running = stillRunning(snapshot, down, start);
        String text = snapshot.timeBase().brief(start) + " to " + new Words(before).time(start + length, start);
        long alikeUntil =
                Foresight.unawareUntil(before.scenario(), before.tasks().jobs(), start);
        // Every slot is followed for equally long, or the early ones would gather more chance delays.
        long end = future.assumedJobs() > 0 ? start + length + future.fading(length) : Times.FOREVER;
        Run after = Trials.until(before.scenario().withAll(edits), before, alikeUntil, end);
        Effects effects = Effects.of(Shift.between(before, after).stream()
                .map(shift -> after.finished() ? shift : shift.asOf(end))
                .toList());
        Optional<String> unknown = new ChangeSpan(start, start + length)
                .unknownIn(before, future.until(before))
                .filter(any -> effects.later() + effects.stranded() == 0);
        String caveat = running > 0
                ? Phrases.count(running, "job") + " may still be running there"
                : unknown.isPresent() ? "after the last known job, so its cost is unknown" : "";
        return new Slot(
                new Proposal(start == wanted ? text + " (asked)" : text, edits, start, effects, caveat),
                running,
                unknown);
    }

    private static long stillRunning(Snapshot snapshot, NodeSet down, long time) {
        return snapshot.jobs().stream()
                .filter(job -> job.runsOn(down) && requireNonNull(job.running()).end() > time)
                .count();
    }

    private List<String> summary(List<Slot> ranked, Run before) {
        Words words = new Words(before);
        List<String> lines = new ArrayList<>();
        ranked.stream()
                .filter(slot -> slot.proposal().start() == wanted)
                .forEach(slot -> lines.add("As asked, from " + words.time(wanted) + ": " + slot.sentence()
                        + (slot.stillRunning() > 0 ? " " + slot.proposal().caveat() + "." : "")));
        Slot best = ranked.get(0);
        long unknown =
                ranked.stream().filter(slot -> slot.unknown().isPresent()).count();
        lines.add(
                best.unknown().isPresent()
                        ? "The first slot that no known job is in the way of is "
                                + best.proposal().text() + ". " + best.sentence()
                        : "Of " + Phrases.count(ranked.size() - unknown, "slot") + ", the cheapest is "
                                + best.proposal().text() + ": " + best.sentence());
        if (unknown > 0) {
            lines.add("The cost of " + Phrases.count(unknown, "slot") + " is unknown, as no known job waits by then.");
        }
        return lines;
    }
}

package org.slipway.model.study;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Words;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.ReservationEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.slurm.Foresight;
import org.slipway.model.sim.Run;
import org.slipway.model.study.Answer.Proposal;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/**
 * Finds when some nodes can be taken down at least cost.
 *
 * @param wanted the start that was thought of, or {@link Times#NONE}
 * @param within how far ahead the slots may start
 * @param step between the starts that are tried
 * @param past if it reaches back far enough, its jobs arrive again
 */
public record SlotSearch(String nodes, long wanted, long length, long within, long step, Past past)
        implements Question {
    public static final long USUAL_WITHIN = 7 * Times.DAY;
    public static final long USUAL_STEP = 6 * Times.HOUR;
    private static final int MOST_SLOTS = 2000;

    public SlotSearch {
        if (length < 1 || step < 1 || within < step || within / step > MOST_SLOTS) {
            throw new BadInputException(
                    "the maintenance must end after it starts, and from 1 to " + MOST_SLOTS + " slots can be tried");
        }
    }

    @Override
    public Answer answer(Scenario scenario, Trials trials) {
        Snapshot snapshot = scenario.edited();
        NodeSet down = snapshot.cluster().someNamed(nodes);
        if (wanted != Times.NONE && wanted < snapshot.now()) {
            throw new BadInputException("the maintenance would start before the snapshot's time, "
                    + snapshot.timeBase().brief(snapshot.now()));
        }
        long anchor = wanted == Times.NONE ? -snapshot.timeBase().origin() : wanted;
        long first = anchor + Times.ceiling(snapshot.now() - anchor, step);
        Stream<Long> regular = Stream.iterate(first, start -> start < snapshot.now() + within, start -> start + step);
        List<Long> starts = Stream.concat(regular, Stream.of(wanted))
                .filter(start -> start != Times.NONE)
                .distinct()
                .toList();
        List<Job> arrivals = new Futures(scenario.base(), past).asLately(snapshot, within + length);
        Function<List<Edit>, Scenario> future = edits -> {
            Scenario edited = scenario.withAll(edits);
            Stream<Job> jobs = Stream.concat(edited.edited().jobs().stream(), arrivals.stream());
            return arrivals.isEmpty() ? edited : edited.realised(jobs.toList());
        };
        Run before =
                trials.one(() -> arrivals.isEmpty() ? trials.shared(scenario) : Trials.finish(future.apply(List.of())));
        List<Proposal> ranked = trials.map(starts, start -> tried(future, before, down, start)).stream()
                .sorted(Comparator.comparingLong((Proposal slot) -> stillRunning(snapshot, down, slot.start()))
                        .thenComparingInt(slot -> slot.effects().stranded())
                        .thenComparingLong(slot -> slot.effects().lost())
                        .thenComparingLong(Proposal::start))
                .toList();
        String counted =
                "\nThis counts " + Phrases.count(arrivals.size(), "job") + " that arrive as they did in the history.";
        return new Answer(summary(ranked, before, down) + (arrivals.isEmpty() ? "" : counted), ranked);
    }

    private Proposal tried(Function<List<Edit>, Scenario> future, Run before, NodeSet down, long start) {
        Snapshot snapshot = before.snapshot();
        List<Edit> edits = List.of(new ReservationEdit.Reserve(
                snapshot.unusedReservationName("maintenance"), start, start + length, nodes, true));
        long running = stillRunning(snapshot, down, start);
        String text = snapshot.timeBase().brief(start) + " to " + new Words(before).time(start + length, start);
        String caveat = running > 0
                ? Phrases.count(running, "job") + " may still be running there"
                : start >= before.end() ? "after the last known job" : "";
        long alikeUntil =
                Foresight.unawareUntil(before.scenario(), before.tasks().jobs(), start);
        Effects effects = Effects.of(Shift.between(before, Trials.finish(future.apply(edits), before, alikeUntil)));
        return new Proposal(start == wanted ? text + " (asked)" : text, edits, start, effects, caveat);
    }

    private static long stillRunning(Snapshot snapshot, NodeSet down, long time) {
        return snapshot.jobs().stream()
                .filter(job -> job.runsOn(down) && requireNonNull(job.running()).end() > time)
                .count();
    }

    private String summary(List<Proposal> ranked, Run before, NodeSet down) {
        Proposal best = ranked.get(0);
        Words words = new Words(before);
        boolean early = stillRunning(before.snapshot(), down, wanted) > 0;
        String asked = ranked.stream()
                .filter(slot -> slot.start() == wanted)
                .map(slot -> "As asked, from " + words.time(wanted) + ": "
                        + slot.effects().sentence() + (early ? " " + slot.caveat() + "." : "") + "\n")
                .collect(Collectors.joining());
        boolean drains = before.end() < before.begin() + within
                && before.snapshot().policy().get(Settings.LOAD) == 0;
        String warning = "\nThe known jobs end by " + words.time(before.end())
                + ", so late slots look cheap. To count jobs yet to come, open a week of sacct with the snapshot, or set a continuing load.";
        return asked + "Of " + Phrases.count(ranked.size(), "slot") + ", the cheapest is " + best.text() + ": "
                + best.effects().sentence() + (drains ? warning : "");
    }
}

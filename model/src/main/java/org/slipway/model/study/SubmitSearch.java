package org.slipway.model.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.slipway.model.explain.Words;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.QueueEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;

/** Finds when a new job would start, and whether a shorter limit would help. */
public record SubmitSearch(QueueEdit.Submit submit) implements Question {
    private static final List<Long> PERCENTS = List.of(100L, 75L, 50L, 25L, 10L);

    @Override
    public Answer answer(Scenario scenario, Trials trials) {
        long asked = submit.job().limit();
        Run before = trials.one(() -> trials.shared(scenario));
        List<Long> limits = PERCENTS.stream()
                .map(percent -> percent == 100
                        ? asked
                        : Math.max(Times.MINUTE, Times.floor(asked * percent / 100, Times.MINUTE)))
                .distinct()
                .toList();
        List<Answer.Proposal> tried = new ArrayList<>(trials.map(limits, limit -> tried(scenario, before, limit)));
        Answer.Proposal plain = tried.get(0);
        int best = IntStream.range(0, tried.size())
                .boxed()
                .min(Comparator.comparingLong(
                        place -> DeadlineSearch.orNever(tried.get(place).start())))
                .orElseThrow();
        Words words = new Words(before);
        String opening = plain.start() == Times.NONE
                ? "As asked, it would never start"
                        + DeadlineSearch.obstacle(
                                scenario.with(submit), submit.job().id()) + "."
                : "As asked, it would start " + when(plain.start(), words) + ".";
        if (best == 0) {
            return new Answer(
                    opening
                            + (plain.start() == before.begin()
                                    ? ""
                                    : " A limit as short as " + Durations.brief(limits.get(limits.size() - 1))
                                            + " would not help."),
                    tried);
        }
        long soonest = tried.get(best).start();
        long longest = trials.map(
                        List.of(best),
                        place -> DeadlineSearch.longest(
                                limits.get(place),
                                limits.get(place - 1),
                                limit -> DeadlineSearch.startsBy(
                                        scenario.with(withLimit(limit)),
                                        submit.job().id(),
                                        soonest)))
                .get(0);
        if (longest != limits.get(best)) {
            tried.addAll(best, trials.map(List.of(longest), limit -> tried(scenario, before, limit)));
        }
        return new Answer(
                opening + " With a limit of at most " + Durations.brief(longest) + ", it would start "
                        + when(tried.get(best).start(), words) + ".",
                tried.stream()
                        .sorted(Comparator.comparingLong(one -> DeadlineSearch.orNever(one.start())))
                        .toList());
    }

    private static String when(long start, Words words) {
        long wait = start - words.snapshot().now();
        return wait == 0 ? "now" : "on " + words.time(start) + ", in " + Durations.brief(wait);
    }

    private Edit withLimit(long limit) {
        return new QueueEdit.Submit(submit.job().withLimit(limit), submit.payload());
    }

    private Answer.Proposal tried(Scenario scenario, Run before, long limit) {
        Run run = Trials.finish(scenario.with(withLimit(limit)));
        return new Answer.Proposal(
                "Submit it with a limit of " + Durations.brief(limit)
                        + (limit == submit.job().limit() ? " (asked)" : ""),
                List.of(withLimit(limit)),
                DeadlineSearch.start(run, submit.job().id()),
                Answer.effectsBeside(submit.job().id(), before, run),
                "");
    }
}

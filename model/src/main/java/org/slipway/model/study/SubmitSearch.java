package org.slipway.model.study;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongPredicate;
import org.slipway.model.explain.Words;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.QueueEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.Run;
import org.slipway.model.study.Answer.Proposal;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;

/** Finds when a new job would start, and whether a shorter limit would help. */
public record SubmitSearch(QueueEdit.Submit submit) implements Question {
    private static final List<Long> PERCENTS = List.of(100L, 75L, 50L, 25L, 10L);
    private static final Comparator<Proposal> SOONEST_FIRST =
            Comparator.comparingLong(one -> DeadlineSearch.orNever(one.start()));

    @Override
    public Answer answer(Scenario scenario, Trials trials) {
        String id = submit.job().id();
        Run before = trials.one(() -> trials.shared(scenario));
        List<Long> limits = PERCENTS.stream().map(this::shortened).distinct().toList();
        List<Proposal> tried = new ArrayList<>(trials.map(limits, limit -> tried(scenario, before, limit)));
        long asked = tried.get(0).start();
        int best = tried.indexOf(Collections.min(tried, SOONEST_FIRST));
        Words words = new Words(before);
        String opening = asked == Times.NONE
                ? "As asked, it would never start"
                        + DeadlineSearch.obstacle(Trials.until(scenario.with(submit), before.begin()), id) + "."
                : "As asked, it would start " + when(asked, words) + ".";
        if (best == 0) {
            String useless =
                    " A limit as short as " + Durations.brief(limits.get(limits.size() - 1)) + " would not help.";
            return new Answer(asked == before.begin() ? opening : opening + useless, tried);
        }
        long soonest = tried.get(best).start();
        LongPredicate asSoon = limit -> DeadlineSearch.startsBy(scenario.with(withLimit(limit)), id, soonest);
        long longest = trials.one(() -> Bisection.edge(limits.get(best), limits.get(best - 1), Times.MINUTE, asSoon));
        if (longest != limits.get(best)) {
            tried.add(best, trials.one(() -> tried(scenario, before, longest)));
        }
        return new Answer(
                opening + " With a limit of at most " + Durations.brief(longest) + ", it would start "
                        + when(tried.get(best).start(), words) + ".",
                tried.stream().sorted(SOONEST_FIRST).toList());
    }

    private long shortened(long percent) {
        long asked = submit.job().limit();
        return percent == 100 ? asked : Math.max(Times.MINUTE, Times.floor(asked * percent / 100, Times.MINUTE));
    }

    private static String when(long start, Words words) {
        long wait = start - words.snapshot().now();
        return wait == 0 ? "now" : "on " + words.time(start) + ", in " + Durations.brief(wait);
    }

    private Edit withLimit(long limit) {
        return new QueueEdit.Submit(submit.job().withLimit(limit), submit.payload());
    }

    private Proposal tried(Scenario scenario, Run before, long limit) {
        String text = "Submit it with a limit of " + Durations.brief(limit)
                + (limit == submit.job().limit() ? " (asked)" : "");
        return DeadlineSearch.tried(
                text, List.of(withLimit(limit)), "", submit.job().id(), scenario, before);
    }
}

package org.slipway.model.study.replay;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.study.Recorded;
import org.slipway.model.study.Trials;
import org.slipway.model.time.Durations;

/**
 * The inferences that bring the replay of a history's first part nearer to its record, and how they do on the rest.
 *
 * @param split jobs that were submitted from then on had no say in the choice
 * @param before the error on those later jobs without the inferences
 */
public record Fit(Scenario scenario, List<Verdict> verdicts, long split, ReplayError before, ReplayError after) {
    private static final double FITTED_SHARE = 0.7;
    private static final double LEAST_GAIN = 0.01;

    /** An inference that was tried, with the error on the first part when it was added. */
    public record Verdict(Inference inference, boolean kept, ReplayError error) {}

    public static Fit of(Scenario site, Past past, Trials trials) {
        List<Recorded> record = Replay.record(site.base(), past);
        long split = record.get((int) (FITTED_SHARE * record.size())).submit();
        Predicate<Recorded> fitted = one -> one.submit() < split;
        Predicate<Inference> fresh = inference -> Collections.disjoint(site.edits(), inference.edits());
        List<List<Inference>> rounds = List.of(
                CapacityInferences.outages(site.base(), record).stream().toList(),
                PolicyInferences.userLimits(record.stream()
                                .filter(one -> one.start() < split)
                                .toList())
                        .stream()
                        .toList(),
                CapacityInferences.missingNodes(site.base(), record).stream().toList(),
                PolicyInferences.orders());
        Replay first = Replay.of(site, past, trials);
        Replay best = first;
        List<Verdict> verdicts = new ArrayList<>();
        for (List<Inference> rivals : rounds) {
            Scenario so = best.run().scenario();
            List<Inference> tried = rivals.stream().filter(fresh).toList();
            List<Replay> replays = Replay.ofEach(
                    tried.stream()
                            .map(inference -> so.withAll(inference.edits()))
                            .toList(),
                    record,
                    trials);
            double needed = best.error(fitted).loss() * (1 - LEAST_GAIN);
            Optional<Integer> winner = IntStream.range(0, tried.size())
                    .boxed()
                    .filter(i -> replays.get(i).error(fitted).loss() < needed
                            && replays.get(i).neverStarted() <= first.neverStarted())
                    .min(Comparator.comparingDouble(
                            i -> replays.get(i).error(fitted).loss()));
            IntStream.range(0, tried.size())
                    .forEach(i -> verdicts.add(new Verdict(
                            tried.get(i),
                            winner.equals(Optional.of(i)),
                            replays.get(i).error(fitted))));
            best = winner.map(replays::get).orElse(best);
        }
        return new Fit(
                best.run().scenario(), verdicts, split, first.error(fitted.negate()), best.error(fitted.negate()));
    }

    public String sentence() {
        long kept = verdicts.stream().filter(Verdict::kept).count();
        String since = scenario.base().timeBase().brief(split);
        if (kept == 0) {
            return "No inference brings the replay of the jobs before " + since + " nearer to the record.";
        }
        return Phrases.count(kept, "inference") + (kept == 1 ? " was" : " were") + " chosen on the jobs before " + since
                + ". The " + Phrases.count(after.jobs(), "later job")
                + " then have " + after.text() + "; without, they had " + Durations.brief(Math.round(before.replayed()))
                + String.format(Locale.ROOT, " and %.2f.", before.logError())
                + " Outages and missing nodes are dated from the whole record.";
    }
}

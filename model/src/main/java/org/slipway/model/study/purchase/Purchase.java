package org.slipway.model.study.purchase;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.WorkloadSettings;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.study.AssumedFuture;
import org.slipway.model.study.Options;
import org.slipway.model.study.Trials;

/**
 * What some mixes of new nodes do to waits, under today's load and a grown one.
 *
 * @param byGrowth each mix against buying nothing, by the percentage of growth, from 0
 */
public record Purchase(long budget, List<Mix> mixes, NavigableMap<Integer, Options> byGrowth, List<Waits> waits) {
    public static final int USUAL_MIXES = 9;
    public static final int USUAL_GROWTH = 25;
    public static final int USUAL_RUNS = 5;

    private static final int MOST_SCALE = 400;

    /** A cheaper mix is preferred if it has this share of the greatest gain. */
    private static final double NEARLY = 0.9;

    /**
     * What to try.
     *
     * @param growth of the load, in per cent
     * @param mixes how many to try, at most
     * @param runs on how many draws each change is tested against the noise
     */
    public record Question(long budget, List<Quote> quotes, int growth, int mixes, int runs) {}

    public static Purchase study(Scenario site, Past past, Question question, Trials trials) {
        List<Mix> mixes = Mix.within(question.budget(), question.quotes(), question.mixes());
        List<Integer> growths = Stream.of(0, question.growth()).distinct().toList();
        List<Scenario> loaded =
                growths.stream().map(growth -> grown(site, growth)).toList();
        AssumedFuture future = AssumedFuture.busy(List.of(site), past);
        NavigableMap<Integer, Options> byGrowth = new TreeMap<>();
        List<Waits> waits = new ArrayList<>();
        for (int load = 0; load < growths.size(); load++) {
            Scenario before = loaded.get(load);
            List<Options.Named> named = mixes.stream()
                    .map(mix -> new Options.Named(mix.name(), before.withAll(mix.edits())))
                    .toList();
            Options options = Options.of(new Options.Named("Nothing", before), named, future, past, trials)
                    .withNoise(question.runs(), trials);
            byGrowth.put(growths.get(load), options);
            for (int mix = 0; mix < mixes.size(); mix++) {
                waits.addAll(Waits.of(
                        mixes.get(mix), growths.get(load), options.others().get(mix)));
            }
        }
        return new Purchase(
                question.budget(), mixes, Collections.unmodifiableNavigableMap(byGrowth), List.copyOf(waits));
    }

    private static Scenario grown(Scenario site, int growth) {
        long scale = site.edited().policy().get(WorkloadSettings.SCALE) * (100L + growth) / 100;
        if (growth < 0 || scale > MOST_SCALE) {
            throw new BadInputException(
                    "the growth cannot be negative, or take the load past " + MOST_SCALE + "% of the input's");
        }
        return growth == 0 ? site : site.with(new PolicyEdit.Change(WorkloadSettings.SCALE.is(scale)));
    }

    public Options today() {
        return byGrowth.firstEntry().getValue();
    }

    public Options.Option option(Mix mix, int growth) {
        return requireNonNull(byGrowth.get(growth)).others().get(mixes.indexOf(mix));
    }

    /** Those in which some job waits. */
    public List<String> partitions() {
        return waits.stream()
                .map(Waits::partition)
                .filter(name -> !name.isEmpty())
                .distinct()
                .sorted()
                .toList();
    }

    /** For each mix. An empty partition stands for all jobs. */
    public List<Waits> waits(int growth, String partition) {
        return waits.stream()
                .filter(one -> one.growth() == growth && one.partition().equals(partition))
                .toList();
    }

    /** The cheapest mix with nearly the greatest real gain, under the highest load at which any has one. */
    public Optional<Waits> advised(String partition) {
        for (int growth : byGrowth.descendingKeySet()) {
            List<Waits> gains = waits(growth, partition).stream()
                    .filter(one -> one.real() && one.change() < 0)
                    .toList();
            double greatest = gains.stream().mapToDouble(Waits::gain).max().orElse(0);
            List<Waits> near = gains.stream()
                    .filter(one -> one.gain() >= NEARLY * greatest)
                    .toList();
            if (!near.isEmpty()) {
                return Optional.of(Collections.min(
                        near,
                        Comparator.comparingLong((Waits one) -> one.mix().cost())
                                .thenComparingDouble(one -> -one.gain())));
            }
        }
        return Optional.empty();
    }
}

package org.slipway.model.study;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.Run;

/**
 * How the difference between two scenarios varies when both face the same sampled futures.
 *
 * @param changes the second's metric less the first's
 */
public record Noise(int runs, String basis, Map<Metric, Spread> changes) {
    public static final int USUAL_RUNS = 10;

    public static Noise of(Scenario before, Scenario after, Past past, int runs, Trials trials) {
        Futures futures = new Futures(before.base(), past);
        // A seed gives both the same jobs, so a pair runs alike for as long as the scenarios do.
        long alikeUntil = before.firstDifference(after);
        List<Metrics> all = trials
                .map(IntStream.range(0, runs).boxed().toList(), seed -> {
                    Run first = Trials.finish(futures.draw(before, seed));
                    return List.of(
                            Metrics.of(first), Metrics.of(Trials.finish(futures.draw(after, seed), first, alikeUntil)));
                })
                .stream()
                .flatMap(List::stream)
                .toList();
        Map<Metric, Spread> changes = new EnumMap<>(Metric.class);
        for (Metric metric : Metric.values()) {
            if (runs > 0 && all.stream().allMatch(metrics -> metrics.values().containsKey(metric))) {
                DoubleStream differences = IntStream.range(0, runs)
                        .mapToDouble(run -> all.get(2 * run + 1).minus(all.get(2 * run), metric));
                changes.put(metric, Spread.of(differences));
            }
        }
        return new Noise(runs, futures.basis(after), changes);
    }

    /** Whether a change that one pair of runs shows could as well be nothing, or go the other way. */
    public boolean hides(Metric metric, double change) {
        Spread spread = changes.get(metric);
        return spread != null && ((spread.p10() <= 0 && 0 <= spread.p90()) || spread.p50() * change < 0);
    }

    public String sentence(Comparison comparison) {
        Spread waits = changes.get(Metric.MEAN_WAIT);
        if (waits == null) {
            return "";
        }
        double change = comparison.after().metrics().minus(comparison.before().metrics(), Metric.MEAN_WAIT);
        return "The change in the mean wait is "
                + (hides(Metric.MEAN_WAIT, change) ? "within the noise" : "beyond the noise") + ": it is "
                + range(Metric.MEAN_WAIT) + " over " + runs + " runs in which " + basis + ".";
    }

    /** From P10 to P90; empty if it is not known. */
    public String range(Metric metric) {
        return Stream.ofNullable(changes.get(metric))
                .flatMap(known -> Stream.of(known.p10(), known.p90()))
                .map(metric::formatChange)
                .map(text -> text.isEmpty() ? "0" : text)
                .distinct()
                .collect(Collectors.joining(" to "));
    }
}

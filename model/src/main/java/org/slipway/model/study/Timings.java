package org.slipway.model.study;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.schedulers.slurm.settings.TimerSettings;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Durations;

/**
 * What several runs of a history show. No record tells in which seconds the controller's timers fired, and on a small, full
 * machine that alone moves the mean wait by several per cent, so each run draws their phases anew.
 *
 * @param first the scenario's own run
 * @param each what is kept of every run; of that one alone where the timers are ideal
 */
public record Timings<R>(Run first, List<R> each) {
    /** A long history averages over much of its own chance. */
    private static final int JOBS_IN_ALL = 50_000;

    private static final int FEWEST = 3;
    private static final int MOST = 20;

    private record Draw(Scenario scenario, int number) {}

    private record Kept<R>(Optional<Run> run, R found) {}

    /** Of each of some scenarios, in one batch. */
    public static <R> List<Timings<R>> ofEach(List<Scenario> scenarios, Function<Run, R> keep, Trials trials) {
        List<Draw> draws = scenarios.stream()
                .flatMap(scenario -> IntStream.range(0, count(scenario)).mapToObj(number -> new Draw(scenario, number)))
                .toList();
        List<Timings<R>> all = new ArrayList<>();
        for (Kept<R> kept : trials.map(draws, draw -> make(draw, keep, trials))) {
            kept.run().ifPresent(run -> all.add(new Timings<>(run, new ArrayList<>())));
            all.get(all.size() - 1).each().add(kept.found());
        }
        return all;
    }

    private static <R> Kept<R> make(Draw draw, Function<Run, R> keep, Trials trials) {
        if (draw.number() > 0) {
            return new Kept<>(Optional.empty(), keep.apply(Trials.finish(retimed(draw.scenario(), draw.number()))));
        }
        Run own = trials.shared(draw.scenario());
        return new Kept<>(Optional.of(own), keep.apply(own));
    }

    private static int count(Scenario scenario) {
        return vary(scenario)
                ? Math.max(
                        FEWEST,
                        Math.min(
                                MOST,
                                JOBS_IN_ALL / Math.max(1, scenario.base().jobs().size())))
                : 1;
    }

    static boolean vary(Scenario scenario) {
        return scenario.base().replays()
                && TimerSettings.ticking(scenario.edited().policy());
    }

    /** With the phases that come so many draws after its own. */
    static Scenario retimed(Scenario scenario, int later) {
        return vary(scenario)
                ? scenario.with(new PolicyEdit.Change(
                        TimerSettings.later(scenario.edited().policy(), later)))
                : scenario;
    }

    /** Says what a mean wait is the mean of; empty for a single run. */
    public static String spread(List<Double> meanWaits) {
        DoubleSummaryStatistics range =
                meanWaits.stream().mapToDouble(Double::doubleValue).summaryStatistics();
        return meanWaits.size() < 2
                ? ""
                : "The figures are means over " + meanWaits.size()
                        + " replays that differ only in when the controller's timers fire, and whose mean waits range from "
                        + Durations.brief(Math.round(range.getMin())) + " to "
                        + Durations.brief(Math.round(range.getMax()))
                        + ".";
    }
}

package org.slipway.model.study.maintenance;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.study.AssumedFuture;
import org.slipway.model.study.ChangeSpan;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Metrics;
import org.slipway.model.study.Options;
import org.slipway.model.study.Trials;

/**
 * The best timetable that was found for some work, beside the usual ways to do it.
 *
 * @param approaches the planned one first
 * @param options each approach against no maintenance at all, in the same order
 * @param tried how many timetables the planned one was chosen from
 */
public record Maintenance(Work work, List<Approach> approaches, Options options, int tried) {
    public static final int USUAL_RUNS = 5;

    /** The timetables are ranked on draws that no reported figure rests on, so that luck does not flatter the winner. */
    private static final int FIRST_SEARCH_SEED = 1_000_000;

    /** A small future is both noisier and quicker to run, so it gets more draws, and every timetable is tried. */
    private static final int FEW_JOBS = 2000;

    private static final int DRAWS_OF_FEW = 6;
    private static final int TIMETABLES_OF_MANY = 4;

    /** Waits that differ by less than this share are not worth a later finish. */
    private static final double ALIKE = 0.03;

    /**
     * Chooses a timetable, and runs it and the usual ways in one future.
     *
     * @param runs on how many draws each effect is tested against the noise
     * @throws BadInputException naming a constraint that cannot be met
     */
    public static Maintenance plan(Scenario site, Past past, Work work, int runs, Trials trials) {
        Snapshot snapshot = site.edited();
        String name = work.full() ? "Planned outage" : "Rolling plan";
        List<Approach> candidates = Timetables.of(snapshot, work).stream()
                .map(steps -> Approach.reserving(name, steps, snapshot, work))
                .toList();
        List<Approach> usual = usualWays(site, work);
        long last = Stream.concat(candidates.stream(), usual.stream())
                .mapToLong(Approach::finish)
                .max()
                .orElseThrow();
        AssumedFuture future =
                AssumedFuture.of(AssumedFuture.Kind.BUSY, List.of(site), past, new ChangeSpan(snapshot.now(), last));
        boolean small = site.base().jobs().size() + future.assumedJobs() <= FEW_JOBS;
        List<Approach> tried = small
                ? candidates
                : candidates.stream().limit(TIMETABLES_OF_MANY).toList();
        List<Approach> approaches =
                new ArrayList<>(List.of(best(tried, site, future, small ? DRAWS_OF_FEW : 1, trials)));
        usual.stream()
                .filter(one -> !one.edits().equals(approaches.get(0).edits()))
                .forEach(approaches::add);
        List<Options.Named> named = approaches.stream()
                .map(one -> new Options.Named(one.name(), site.withAll(one.edits())))
                .toList();
        Options options = Options.of(new Options.Named("No maintenance", site), named, future, past, trials);
        return new Maintenance(work, List.copyOf(approaches), options.withNoise(runs, trials), tried.size());
    }

    private static List<Approach> usualWays(Scenario site, Work work) {
        Snapshot snapshot = site.edited();
        Work together = work.asOneOutage(snapshot.cluster());
        List<Approach> ways = new ArrayList<>();
        Timetables.tried(snapshot, together, together.racks(), work.earliest(snapshot))
                .ifPresent(steps -> ways.add(Approach.reserving("Plain outage", steps, snapshot, work)));
        if (work.nodes().intersects(snapshot.cluster().up())) {
            ways.add(Approach.rebooting(site, work));
        }
        return ways;
    }

    /** Of those whose waits are about the shortest, the first to finish. */
    private static Approach best(
            List<Approach> candidates, Scenario site, AssumedFuture future, int draws, Trials trials) {
        if (candidates.size() == 1) {
            return candidates.get(0);
        }
        List<Score> scores = trials.map(candidates, one -> Score.of(one, site.withAll(one.edits()), future, draws));
        Score least = Collections.min(
                scores, Comparator.comparingInt(Score::neverStarted).thenComparingDouble(Score::meanWait));
        return scores.stream()
                .filter(score -> score.asGoodAs(least))
                .min(Comparator.comparingLong((Score score) -> score.approach().finish())
                        .thenComparingDouble(Score::meanWait))
                .orElseThrow()
                .approach();
    }

    /** A timetable's results over the draws of the search. */
    private record Score(Approach approach, int neverStarted, double meanWait) {
        static Score of(Approach approach, Scenario scenario, AssumedFuture future, int count) {

            List<Metrics> draws = IntStream.range(0, count)
                    .mapToObj(draw -> future.metrics(Trials.finish(future.draw(scenario, FIRST_SEARCH_SEED + draw))))
                    .toList();
            return new Score(
                    approach,
                    draws.stream().mapToInt(Metrics::neverStarted).sum(),
                    draws.stream()
                            .mapToDouble(
                                    metrics -> metrics.get(Metric.MEAN_WAIT).orElse(0))
                            .average()
                            .orElseThrow());
        }

        boolean asGoodAs(Score best) {
            return neverStarted == best.neverStarted && meanWait <= best.meanWait * (1 + ALIKE);
        }
    }

    public Approach planned() {
        return approaches.get(0);
    }

    public Scenario site() {
        return options.reference().scenario();
    }

    public Options.Option option(Approach approach) {
        return options.others().get(approaches.indexOf(approach));
    }

    public double nodeHoursDown(Approach approach) {
        return approach.nodeHoursDown(site().edited().cluster());
    }

    /** Those that stand idle while the nodes are emptied, beyond what they would anyway. */
    public double nodeHoursDraining(Approach approach) {
        return Math.max(0, option(approach).change(Metric.DRAIN_NODES));
    }

    public double nodeHoursLost(Approach approach) {
        return nodeHoursDown(approach) + nodeHoursDraining(approach);
    }
}

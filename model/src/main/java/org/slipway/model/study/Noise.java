package org.slipway.model.study;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.Run;

/**
 * How the difference between two scenarios varies when both face the same sampled futures.
 *
 * @param changes the second's metric less the first's
 * @param ofGroups the same for each group
 * @param ofUsers the seconds that each user's jobs wait longer, in all
 * @param leanings for each task that ever moves, in how many more runs it starts later than sooner
 */
public record Noise(
        int runs,
        String basis,
        Map<Metric, Spread> changes,
        Map<Group, Map<Metric, Spread>> ofGroups,
        Map<String, Spread> ofUsers,
        Map<String, Integer> leanings) {
    public static final int USUAL_RUNS = 10;
    static final int FEWEST_RUNS = 5;
    private static final int MANY_TASKS = 10_000;
    private static final int DEEP_QUEUE = 200;

    /** What is kept of a run. */
    private record Figures(Metrics whole, Map<Group, Metrics> groups) {
        static Figures of(Run run, AssumedFuture future) {
            return new Figures(future.metrics(run), Group.measured(run, future.until(run)));
        }
    }

    /** What is kept of a pair of runs. */
    private record Pair(Figures before, Figures after, Map<String, Long> users, Map<String, Integer> signs) {}

    /** As many pairs as someone can wait for. */
    public static int runsFor(Run run) {
        boolean deep = run.planAt(run.begin()).waiting().size() > DEEP_QUEUE;
        return deep || run.tasks().count() > MANY_TASKS ? FEWEST_RUNS : USUAL_RUNS;
    }

    public static Noise of(Scenario before, Scenario after, Past past, int runs, Trials trials) {
        AssumedFuture known = AssumedFuture.of(AssumedFuture.Kind.KNOWN, List.of(before, after), past);
        return ofEach(before, List.of(after), known, runs, trials).get(0);
    }

    /** Of each of some scenarios against the same first one. */
    public static List<Noise> ofEach(
            Scenario before, List<Scenario> others, AssumedFuture future, int runs, Trials trials) {
        List<List<Pair>> bySeed = trials.map(IntStream.range(0, runs).boxed().toList(), seed -> {
            Run first = Trials.finish(future.draw(before, seed));
            Figures figures = Figures.of(first, future);
            // A seed gives both the same jobs, so a pair runs alike for as long as the scenarios do.
            return others.stream()
                    .map(other -> Trials.finish(future.draw(other, seed), first, before.firstDifference(other)))
                    .map(second -> pair(figures, Figures.of(second, future), Shift.between(first, second)))
                    .toList();
        });
        return IntStream.range(0, others.size())
                .mapToObj(other ->
                        of(bySeed.stream().map(pairs -> pairs.get(other)).toList(), future.basis(others.get(other))))
                .toList();
    }

    private static Pair pair(Figures before, Figures after, List<Shift> shifts) {
        Map<String, Long> users = new HashMap<>();
        Map<String, Integer> signs = new HashMap<>();
        for (Shift shift : shifts) {
            String user = shift.job().owner().user();
            users.merge(user.isEmpty() ? Group.UNKNOWN : user, shift.startsInBoth() ? shift.delay() : 0, Long::sum);
            if (shift.delay() != 0 && !AssumedFuture.isAssumed(shift.job())) {
                signs.put(shift.id(), Long.signum(shift.delay()));
            }
        }
        return new Pair(before, after, users, signs);
    }

    private static Noise of(List<Pair> pairs, String basis) {
        Map<Group, Map<Metric, Spread>> ofGroups = new HashMap<>();
        Map<String, Spread> ofUsers = new HashMap<>();
        Map<String, Integer> leanings = new HashMap<>();
        for (Pair pair : pairs) {
            pair.after()
                    .groups()
                    .keySet()
                    .forEach(group -> ofGroups.computeIfAbsent(
                            group,
                            any -> spreads(pairs, figures -> figures.groups().get(group))));
            pair.users()
                    .keySet()
                    .forEach(user -> ofUsers.computeIfAbsent(
                            user,
                            any -> Spread.of(pairs.stream()
                                    .mapToDouble(one -> one.users().getOrDefault(user, 0L)))));
            pair.signs().forEach((task, sign) -> leanings.merge(task, sign, Integer::sum));
        }
        return new Noise(pairs.size(), basis, spreads(pairs, Figures::whole), ofGroups, ofUsers, leanings);
    }

    /** Of the metrics that every run has. */
    private static Map<Metric, Spread> spreads(List<Pair> pairs, Function<Figures, @Nullable Metrics> part) {
        Map<Metric, DoubleStream.Builder> differences = new EnumMap<>(Metric.class);
        for (Pair pair : pairs) {
            Metrics before = part.apply(pair.before());
            Metrics after = part.apply(pair.after());
            for (Metric metric : Metric.values()) {
                if (before != null
                        && after != null
                        && before.get(metric).isPresent()
                        && after.get(metric).isPresent()) {
                    differences
                            .computeIfAbsent(metric, any -> DoubleStream.builder())
                            .add(after.minus(before, metric));
                }
            }
        }
        Map<Metric, Spread> spreads = new EnumMap<>(Metric.class);
        differences.forEach((metric, each) -> {
            double[] all = each.build().toArray();
            if (all.length == pairs.size()) {
                spreads.put(metric, Spread.of(DoubleStream.of(all)));
            }
        });
        return spreads;
    }

    /** Whether a change that one pair of runs shows could as well be nothing, or go the other way. */
    public boolean hides(Metric metric, double change) {
        Spread spread = changes.get(metric);
        return spread != null && !spread.bearsOut(change);
    }

    /** A group that some runs lack is too small to tell by. */
    public boolean hides(Group group, Metric metric, double change) {
        Spread spread = ofGroups.getOrDefault(group, Map.of()).get(metric);
        return spread == null || !spread.bearsOut(change);
    }

    public boolean hidesForUser(String user, double change) {
        Spread spread = ofUsers.get(user);
        return spread == null || !spread.bearsOut(change);
    }

    /** Whether a task's move is mere reshuffling: it does not go the same way in four runs out of five. */
    public boolean hides(Shift shift) {
        return 5 * Long.signum(shift.delay()) * leanings.getOrDefault(shift.id(), 0) < 4L * runs;
    }

    public String sentence(Comparison comparison) {
        Spread waits = changes.get(Metric.MEAN_WAIT);
        if (waits == null || comparison.unknown().isPresent()) {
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

package org.slipway.model.study.tune;

import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.explain.doctor.Finding;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Tunable;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.study.Guards;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Score;
import org.slipway.model.study.Trials;

/**
 * Searches for settings that improve a metric. It mends what the doctor finds, then makes one change at a time for as long
 * as one gains beyond the noise and within the guards, and confirms the end of that climb on futures that it has not seen.
 */
public final class Tuner {
    /**
     * What is asked.
     *
     * @param tunables empty for the scheduler's usual ones
     * @param leads combinations that did well elsewhere, as in a sweep, from the best down
     */
    public record Goal(Metric metric, boolean guarded, List<Tunable> tunables, List<List<Setting.Value<?>>> leads) {
        public Goal {
            if (metric.direction() == 0) {
                throw new BadInputException(
                        metric.key() + " is neither better nor worse for being high, so it cannot be tuned for");
            }
        }

        public static Goal of(Metric metric) {
            return new Goal(metric, true, List.of(), List.of());
        }
    }

    /** How many of a round's candidates go on from the screening. */
    private static final int FINALISTS = 4;

    private final Scenario site;
    private final Policy policy;
    private final Goal goal;
    private final Draws draws;
    private final Scores scores;
    private final Guards guards;
    private final Consumer<String> stage;
    private final Map<Candidate, Tuning.TurnedDown> turnedDown = new LinkedHashMap<>();

    /** {@code stage} hears what is being done, on the caller's thread. */
    public static Tuning tune(Scenario site, Past past, Goal goal, Trials trials, Consumer<String> stage) {
        return new Tuner(site, past, goal, trials, stage).tune();
    }

    private Tuner(Scenario site, Past past, Goal goal, Trials trials, Consumer<String> stage) {
        this.site = site;
        this.goal = goal;
        this.stage = stage;
        policy = site.edited().policy();
        draws = new Draws(site, past);
        scores = new Scores(site, draws, trials);
        guards = new Guards(site);
    }

    private Tuning tune() {
        stage.accept("Running the present settings");
        if (scores.of(Candidate.UNCHANGED, draws.heats()).stream()
                .noneMatch(score -> score.metrics().values().containsKey(goal.metric()))) {
            throw new BadInputException("this input has no " + goal.metric().key() + " to tune for");
        }
        Candidate mended = mended();
        List<Candidate> leads = goal.leads().stream()
                .limit(FINALISTS)
                .map(lead -> mended.with(lead, policy))
                .toList();
        Candidate start = best(mended, leads).orElse(mended);
        Optional<Candidate> winner = confirmed(climb(start, mended));
        if (winner.isEmpty() && !start.equals(Candidate.UNCHANGED)) {
            winner = confirmed(climb(Candidate.UNCHANGED, Candidate.UNCHANGED));
        }
        return result(winner.orElse(Candidate.UNCHANGED));
    }

    /** A short window can shorten the mean wait by starving wide jobs, so a climb alone would never leave it. */
    private Candidate mended() {
        List<Setting.Value<?>> remedies = Guards.remedies(site).stream()
                .filter(value -> goal.tunables().isEmpty()
                        || goal.tunables().stream()
                                .anyMatch(one -> one.setting().equals(value.setting())))
                .toList();
        return Candidate.UNCHANGED.with(remedies, policy);
    }

    /** It ends where no single change gains, so that tuning its result again finds nothing. */
    private Candidate climb(Candidate start, Candidate kept) {
        Set<Candidate> visited = new HashSet<>();
        Candidate present = start;
        while (visited.add(present)) {
            Candidate from = present;
            present = simpler(from, kept).or(() -> step(from, visited.size())).orElse(from);
        }
        return present;
    }

    /** Without one of the changes, if later ones have made it needless. */
    private Optional<Candidate> simpler(Candidate present, Candidate kept) {
        return present.changes().stream()
                .filter(change ->
                        kept.changes().stream().noneMatch(one -> one.setting().equals(change.setting())))
                .map(present::without)
                .filter(less -> !gain(less, present, draws.searched()).real()
                        && breaches(present, less, draws.searched()).isEmpty())
                .findFirst();
    }

    private Optional<Candidate> step(Candidate present, int round) {
        Scenario scenario = present.on(site);
        Policy now = scenario.edited().policy();
        Guards here = new Guards(scenario);
        List<Candidate> neighbours = (goal.tunables().isEmpty() ? Catalogue.tunables(now) : goal.tunables())
                .stream()
                        .filter(tunable -> tunable.setting().applies().test(now))
                        .flatMap(tunable -> tunable.values().stream())
                        .filter(value -> Catalogue.ranges(policy).refusal(value).isEmpty())
                        .map(value -> present.with(List.of(value), policy))
                        .filter(next -> !next.equals(present))
                        .filter(next ->
                                !goal.guarded() || here.atOnce(next.on(site)).isEmpty())
                        .toList();
        stage.accept("Round " + round + ": trying " + Phrases.count(neighbours.size(), "change"));
        scores.prepare(neighbours, draws.screening());
        List<Candidate> promising = neighbours.stream()
                .filter(next -> gain(present, next, draws.screening()).worthwhile())
                .sorted(Comparator.comparingDouble(
                        next -> -gain(present, next, draws.screening()).mean()))
                .toList();
        return best(present, promising.stream().limit(FINALISTS).toList());
    }

    private Optional<Candidate> best(Candidate present, List<Candidate> promising) {
        scores.prepare(promising, draws.heats());
        List<Candidate> finalists = promising.stream()
                .filter(next -> gain(present, next, draws.heats()).worthwhile())
                .toList();

        scores.prepare(finalists, draws.searched());
        return finalists.stream()
                .filter(next -> gain(present, next, draws.searched()).real())
                .sorted(Comparator.comparingDouble(
                        next -> -gain(present, next, draws.searched()).mean()))
                .filter(next -> withinGuards(present, next, draws.searched()))
                .findFirst();
    }

    private Optional<Candidate> confirmed(Candidate winner) {
        if (winner.equals(Candidate.UNCHANGED)) {
            return Optional.empty();
        }
        stage.accept("Confirming on futures that the search did not see");
        scores.prepare(List.of(Candidate.UNCHANGED, winner), draws.unseen());
        if (!gain(Candidate.UNCHANGED, winner, draws.unseen()).real()) {
            turnDown(winner, draws.unseen(), "it gains nothing certain on futures that the search did not see");
            return Optional.empty();
        }
        return Optional.of(winner).filter(any -> withinGuards(Candidate.UNCHANGED, winner, draws.unseen()));
    }

    private boolean withinGuards(Candidate present, Candidate next, List<Integer> numbers) {
        List<String> breaches = breaches(present, next, numbers);
        if (!breaches.isEmpty()) {
            turnDown(next, numbers, String.join("; ", breaches));
        }
        return breaches.isEmpty();
    }

    /** Against the site's own settings, or else against the last step. */
    private List<String> breaches(Candidate present, Candidate next, List<Integer> numbers) {
        if (!goal.guarded()) {
            return List.of();
        }
        List<Score> after = scores.of(next, numbers);
        List<String> breaches = Stream.concat(
                        guards.atOnce(next.on(site)).stream(),
                        Guards.inRuns(scores.of(Candidate.UNCHANGED, numbers), after).stream())
                .toList();
        return breaches.isEmpty() ? Guards.inRuns(scores.of(present, numbers), after) : breaches;
    }

    private void turnDown(Candidate candidate, List<Integer> numbers, String cause) {
        turnedDown.put(
                candidate,
                new Tuning.TurnedDown(candidate.changes(), gain(Candidate.UNCHANGED, candidate, numbers), cause));
    }

    private Gain gain(Candidate from, Candidate to, List<Integer> numbers) {
        return Gain.of(goal.metric(), scores.of(from, numbers), scores.of(to, numbers));
    }

    private Tuning result(Candidate winner) {
        turnedDown.remove(winner);
        return new Tuning(
                site,
                winner.changes(),
                gain(Candidate.UNCHANGED, winner, draws.unseen()),
                means(Candidate.UNCHANGED),
                means(winner),
                List.copyOf(turnedDown.values()),
                Guards.ofSettings(winner.on(site)).stream()
                        .map(Finding::evidence)
                        .toList(),
                draws.basis(),
                scores.runs());
    }

    private Map<Metric, Double> means(Candidate candidate) {
        return scores.of(candidate, draws.unseen()).stream()
                .flatMap(score -> score.metrics().values().entrySet().stream())
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, TreeMap::new, Collectors.averagingDouble(Map.Entry::getValue)));
    }
}

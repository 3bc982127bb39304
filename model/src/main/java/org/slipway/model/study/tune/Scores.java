package org.slipway.model.study.tune;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.study.Score;
import org.slipway.model.study.Trials;

/** Runs each candidate on each draw once, however often it is asked for. */
final class Scores {
    private record Trial(Candidate candidate, int draw) {}

    private final Scenario site;
    private final Draws draws;
    private final Trials trials;
    private final Map<Trial, Score> known = new HashMap<>();

    Scores(Scenario site, Draws draws, Trials trials) {
        this.site = site;
        this.draws = draws;
        this.trials = trials;
    }

    /** As one batch, so that every core has work. */
    void prepare(List<Candidate> candidates, List<Integer> numbers) {
        List<Trial> missing = candidates.stream()
                .flatMap(candidate -> numbers.stream().map(draw -> new Trial(candidate, draw)))
                .distinct()
                .filter(trial -> !known.containsKey(trial))
                .toList();
        List<Score> found =
                trials.map(missing, trial -> draws.score(trial.candidate().on(site), trial.draw()));
        IntStream.range(0, missing.size()).forEach(i -> known.put(missing.get(i), found.get(i)));
    }

    List<Score> of(Candidate candidate, List<Integer> numbers) {
        prepare(List.of(candidate), numbers);
        return numbers.stream()
                .map(draw -> Objects.requireNonNull(known.get(new Trial(candidate, draw))))
                .toList();
    }

    int runs() {
        return known.size();
    }
}

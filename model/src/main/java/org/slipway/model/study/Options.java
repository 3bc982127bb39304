package org.slipway.model.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Draft;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;

/** Any number of named scenarios, each set against the same first one in the same future. */
public record Options(Named reference, List<Option> others, AssumedFuture future) {
    private static final double LEAST_SHARE = 0.01;
    /** Fewer moves than this are better told one by one. */
    private static final int CROWD = 20;

    /** A scenario, and what people call it. */
    public record Named(String name, Scenario scenario) {
        /** What the unedited snapshot is called. */
        public static final String AS_IT_IS = "As it is today";

        public boolean sameAs(Named other) {
            return name.equals(other.name) && scenario.sameAs(other.scenario);
        }

        /** By its edits. */
        public static Named of(Scenario scenario) {
            List<Edit> edits = new ArrayList<>(scenario.edits());
            edits.removeAll(scenario.baseline().edits());
            edits.removeIf(edit -> edit instanceof Edit.Off);
            return new Named(
                    edits.isEmpty()
                            ? AS_IT_IS
                            : new Draft("", edits).title(scenario.base().timeBase()),
                    scenario);
        }

        /** By the name under which it is saved, if it has one. */
        public static Named of(Scenario scenario, List<Draft> drafts) {
            return drafts.stream()
                    .filter(draft -> !draft.name().isEmpty()
                            && !draft.edits().isEmpty()
                            && draft.edits().equals(scenario.edits()))
                    .map(draft -> new Named(draft.name(), scenario))
                    .findFirst()
                    .orElseGet(() -> of(scenario));
        }
    }

    /** One of the scenarios, and how it differs from the first. */
    public record Option(String name, Scenario scenario, Comparison comparison, Optional<Noise> noise) {
        public double change(Metric metric) {
            return comparison.after().metrics().minus(comparison.before().metrics(), metric);
        }

        public List<GroupChange> felt() {
            return GroupChange.felt(comparison, noise);
        }

        /** The group that really gains most, and the one that loses most, as far as there are any but tiny ones. */
        public List<GroupChange> mostTouched() {
            List<GroupChange> real = felt().stream()
                    .filter(one -> one.standing() == GroupChange.Standing.REAL)
                    .filter(one -> one.tasks()
                            >= LEAST_SHARE * comparison.after().metrics().counted())
                    .toList();
            return Stream.of(true, false)
                    .flatMap(gains -> real.stream()
                            .filter(one -> (one.change() < 0) == gains)
                            .limit(1))
                    .toList();
        }

        /** Whether starts move both ways, and come to no clear change in all. */
        public boolean reshuffles() {
            Effects effects = comparison.effects();
            return Math.min(effects.sooner(), effects.later()) >= CROWD
                    && effects.stranded() == 0
                    && noise.filter(known -> known.hides(Metric.MEAN_WAIT, change(Metric.MEAN_WAIT)))
                            .isPresent();
        }

        /** What happens to starts. It blames nobody for what is chance. */
        public String sentence() {
            Effects effects = comparison.effects();
            return reshuffles() && comparison.unknown().isEmpty()
                    ? Phrases.count(effects.sooner()) + " jobs start sooner and " + Phrases.count(effects.later())
                            + " later, which on the whole is reshuffling."
                    : comparison.sentence();
        }

        /** Empty if no group feels it. */
        public String whoFeelsIt() {
            String clauses = mostTouched().stream().map(GroupChange::clause).collect(Collectors.joining(", and "));
            return clauses.isEmpty() ? "" : Phrases.capitalised(clauses) + ".";
        }
    }

    public static Options of(Named reference, List<Named> others, AssumedFuture.Kind kind, Past past, Trials trials) {
        List<Scenario> all = Stream.concat(Stream.of(reference), others.stream())
                .map(Named::scenario)
                .toList();
        return of(reference, others, AssumedFuture.of(kind, all, past), past, trials);
    }

    public static Options of(Named reference, List<Named> others, AssumedFuture future, Past past, Trials trials) {
        List<Comparison> found = Comparison.ofEach(
                reference.scenario(), others.stream().map(Named::scenario).toList(), future, past, trials);
        List<Option> options = IntStream.range(0, others.size())
                .mapToObj(
                        i -> new Option(others.get(i).name(), others.get(i).scenario(), found.get(i), Optional.empty()))
                .toList();
        return new Options(reference, options, future);
    }

    /** With each difference tested on so many other draws of the future. */
    public Options withNoise(int runs, Trials trials) {
        if (runs <= 0) {
            return this;
        }
        List<Noise> noises = Noise.ofEach(
                reference.scenario(), others.stream().map(Option::scenario).toList(), future, runs, trials);
        List<Option> tested = IntStream.range(0, others.size())
                .mapToObj(i -> new Option(
                        others.get(i).name(),
                        others.get(i).scenario(),
                        others.get(i).comparison(),
                        Optional.of(noises.get(i))))
                .toList();
        return new Options(reference, tested, future);
    }

    public Option first() {
        return others.get(0);
    }

    public Comparison.Side referenceSide() {
        return first().comparison().before();
    }

    public String question() {
        return others.size() == 1
                ? "What if: " + first().name() + "?"
                : "Which of " + Phrases.count(others.size() + 1L, "option") + " is best?";
    }

    /** The reference first. */
    public List<Named> all() {
        return Stream.concat(Stream.of(reference), others.stream().map(one -> new Named(one.name(), one.scenario())))
                .toList();
    }
}

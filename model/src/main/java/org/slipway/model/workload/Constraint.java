package org.slipway.model.workload;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The features that a job's nodes must have, in Slurm's grammar, which has no operator precedence. */
public final class Constraint {
    public static final Constraint NONE = new Constraint("", List.of(features -> true), List.of());

    /** So many nodes that pass a test of their features. */
    public record Count(Predicate<List<String>> kind, int nodes) {}

    private final String text;
    private final List<Predicate<List<String>>> choices;
    private final List<Count> counts;

    Constraint(String text, List<Predicate<List<String>>> choices, List<Count> counts) {
        this.text = text;
        this.choices = List.copyOf(choices);
        this.counts = List.copyOf(counts);
    }

    public static Constraint parse(String text) {
        return text.isBlank() ? NONE : new ConstraintParser(text.replace(" ", "")).parse();
    }

    /** Tests of a node's features. All of a job's nodes must pass the same one; {@code [a|b]} has two. */
    public List<Predicate<List<String>>> choices() {
        return choices;
    }

    /** Kinds of node that the job needs so many of, as in {@code [a*2&b*4]}. No node counts for two. */
    public List<Count> counts() {
        return counts;
    }

    public boolean isEmpty() {
        return text.isEmpty();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Constraint that && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}

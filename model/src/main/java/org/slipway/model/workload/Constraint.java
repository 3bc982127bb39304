package org.slipway.model.workload;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The features that a job's nodes must have, in Slurm's grammar, which has no operator precedence. */
public final class Constraint {
    public static final Constraint NONE = new Constraint("", List.of(features -> true), false);

    private final String text;
    private final List<Predicate<List<String>>> choices;
    private final boolean counted;

    Constraint(String text, List<Predicate<List<String>>> choices, boolean counted) {
        this.text = text;
        this.choices = List.copyOf(choices);
        this.counted = counted;
    }

    public static Constraint parse(String text) {
        return text.isBlank() ? NONE : new ConstraintParser(text.replace(" ", "")).parse();
    }

    /** Tests of a node's features. All of a job's nodes must pass the same one; {@code [a|b]} has two. */
    public List<Predicate<List<String>>> choices() {
        return choices;
    }

    /** Whether it has counts, as in {@code a*2}. They are not enforced: every node must have a counted feature. */
    public boolean counted() {
        return counted;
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

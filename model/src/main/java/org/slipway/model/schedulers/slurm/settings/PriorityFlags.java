package org.slipway.model.schedulers.slurm.settings;

import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.message.BadInputException;

/** Slurm's {@code PriorityFlags}. */
public record PriorityFlags(Set<Flag> flags) {
    public static final PriorityFlags NONE = new PriorityFlags(Set.of());

    /** By Slurm's names. */
    public enum Flag {
        ACCRUE_ALWAYS,
        /** It gives running jobs new priorities, and changes none of a waiting job. */
        CALCULATE_RUNNING,
        DEPTH_OBLIVIOUS,
        INCR_ONLY,
        MAX_TRES,
        MAX_TRES_GRES,
        NO_FAIR_TREE,
        NO_NORMAL_ALL,
        NO_NORMAL_ASSOC,
        NO_NORMAL_PART,
        NO_NORMAL_QOS,
        NO_NORMAL_TRES,
        SMALL_RELATIVE_TO_TIME
    }

    public PriorityFlags {
        flags = Collections.unmodifiableSet(new TreeSet<>(flags));
    }

    public static Optional<Flag> named(String word) {
        return Stream.of(Flag.values())
                .filter(flag -> flag.name().equalsIgnoreCase(word.strip()))
                .findFirst();
    }

    public static PriorityFlags parse(String text) {
        return new PriorityFlags(Stream.of(text.split(",", -1))
                .filter(word -> !word.strip().matches("(?i)|none|FAIR_TREE"))
                .map(word -> named(word)
                        .orElseThrow(() -> new BadInputException(
                                "'" + word + "' is not one of " + new PriorityFlags(Set.of(Flag.values())))))
                .collect(Collectors.toSet()));
    }

    public boolean has(Flag flag) {
        return flags.contains(flag) || (flag.name().startsWith("NO_NORMAL") && flags.contains(Flag.NO_NORMAL_ALL));
    }

    public PriorityFlags with(Flag flag) {
        return new PriorityFlags(Stream.concat(flags.stream(), Stream.of(flag)).collect(Collectors.toSet()));
    }

    @Override
    public String toString() {
        return flags.isEmpty() ? "none" : flags.stream().map(Flag::name).collect(Collectors.joining(","));
    }
}

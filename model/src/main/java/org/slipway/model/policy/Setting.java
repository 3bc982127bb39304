package org.slipway.model.policy;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.message.BadInputException;

/**
 * One entry of the catalogue.
 *
 * @param fallback its value where no preset, snapshot or edit gives one
 * @param applies whether it has any effect under a policy
 * @param ofPresets whether every preset sets it, to its fallback unless the preset says otherwise
 */
public record Setting<T>(
        String key,
        String label,
        Group group,
        Domain<T> domain,
        T fallback,
        String help,
        List<Alias> aliases,
        Predicate<Policy> applies,
        boolean ofPresets) {

    /** A section of the policy panel and of the manual. */
    public enum Group {
        TORUS("Blue Gene blocks"),
        BACKFILL("Backfill"),
        ORDER("Queue order"),
        WORKLOAD("Workload"),
        NODES("Nodes"),
        NETWORK("Network"),
        PRIORITY("Fair share and limits"),
        PASSES("Passes"),
        SLURM("Slurm's backfill"),
        MAUI("Maui's rules"),
        MAUI_PRIORITY("Maui's priority"),
        PBS("PBS's rules");

        private final String label;

        Group(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }

        /** Whether its settings can have any effect on a machine. */
        public boolean concerns(Cluster cluster) {
            return this == TORUS
                    ? cluster.torus() != null
                    : this == NETWORK
                            ? cluster.torus() == null
                                    && !cluster.network().units().isEmpty()
                            : this != SLURM || cluster.torus() == null;
        }
    }

    /** A scheduler that has names of its own for settings. */
    public enum Dialect {
        SLURM,
        MAUI,
        PBS
    }

    /** Another scheduler's name for it, under which a plain number is in units of {@code scale} seconds. */
    public record Alias(Dialect dialect, String name, long scale) {}

    public Setting<T> slurm(String name) {
        return slurm(name, 1);
    }

    public Setting<T> slurm(String name, long scale) {
        return alias(new Alias(Dialect.SLURM, name, scale));
    }

    public Setting<T> maui(String name) {
        return alias(new Alias(Dialect.MAUI, name, 1));
    }

    public Setting<T> pbs(String name) {
        return alias(new Alias(Dialect.PBS, name, 1));
    }

    private Setting<T> alias(Alias alias) {
        List<Alias> all = Stream.concat(aliases.stream(), Stream.of(alias)).toList();
        return new Setting<>(key, label, group, domain, fallback, help, all, applies, ofPresets);
    }

    public Setting<T> help(String text) {
        return new Setting<>(key, label, group, domain, fallback, text, aliases, applies, ofPresets);
    }

    public Setting<T> when(Predicate<Policy> condition) {
        return new Setting<>(key, label, group, domain, fallback, help, aliases, condition, ofPresets);
    }

    public Setting<T> setByPresets() {
        return new Setting<>(key, label, group, domain, fallback, help, aliases, applies, true);
    }

    public boolean answersTo(String name) {
        return key.equalsIgnoreCase(name)
                || aliases.stream().anyMatch(alias -> alias.name().equalsIgnoreCase(name));
    }

    /** Reads a value that was given under one of this setting's names. */
    public Value<T> parse(String name, String text) {
        Stream<Alias> named = aliases.stream().filter(alias -> alias.name().equalsIgnoreCase(name));
        long scale = named.mapToLong(Alias::scale).findFirst().orElse(1);
        Supplier<T> read = () -> domain instanceof Domain.Range range
                ? domain.type().cast(range.parse(text, scale))
                : domain.parse(text);
        return is(BadInputException.about(name, read));
    }

    public Value<T> is(T value) {
        return new Value<>(this, value);
    }

    /** A setting with a value for it. */
    public record Value<T>(Setting<T> setting, T value) {
        public String text() {
            return setting.domain().format(value);
        }

        @Override
        public String toString() {
            return setting.key() + "=" + text();
        }
    }
}

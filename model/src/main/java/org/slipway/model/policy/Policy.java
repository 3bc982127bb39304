package org.slipway.model.policy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;

/** A value for every setting, and the preset that they were last taken from. */
public final class Policy {
    private final Preset preset;

    /** By key, those that differ from their setting's fallback. */
    private final Map<String, Setting.Value<?>> values;

    private Policy(Preset preset, Stream<Setting.Value<?>> lastWins) {
        this.preset = preset;
        values = new HashMap<>();
        lastWins.forEach(value -> values.put(value.setting().key(), value));
        values.values().removeIf(value -> value.value().equals(value.setting().fallback()));
    }

    public static Policy of(Preset preset) {
        return new Policy(preset, preset.values().stream());
    }

    public Preset preset() {
        return preset;
    }

    public <T> T get(Setting<T> setting) {
        Setting.Value<?> own = values.get(setting.key());
        return own == null ? setting.fallback() : setting.domain().type().cast(own.value());
    }

    public <T> Setting.Value<T> value(Setting<T> setting) {
        return setting.is(get(setting));
    }

    public Policy with(Setting.Value<?> value) {
        return new Policy(preset, Stream.concat(values.values().stream(), Stream.of(value)));
    }

    /** This policy with another's preset, and its values for the settings that presets set. */
    public Policy planningLike(Policy other) {
        Predicate<Setting.Value<?>> ofPresets = value -> value.setting().ofPresets();
        Stream<Setting.Value<?>> own = values.values().stream().filter(ofPresets.negate());
        return new Policy(
                other.preset, Stream.concat(own, other.values.values().stream().filter(ofPresets)));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Policy that && preset.equals(that.preset) && values.equals(that.values);
    }

    @Override
    public int hashCode() {
        return Objects.hash(preset.key(), values.keySet());
    }

    @Override
    public String toString() {
        return preset.key() + new TreeMap<>(values).values();
    }

    /** Whether jobs take whole nodes on this cluster. A midplane is shared only by small blocks. */
    public boolean wholeNodes(Cluster cluster) {
        return cluster.torus() != null || !get(Settings.SHARE_NODES);
    }

    public boolean placesByTopology(Cluster cluster) {
        return Setting.Group.NETWORK.concerns(cluster) && get(PlacementSettings.TOPOLOGY);
    }

    /** The settings that a machine leaves no choice in. On a torus, a promise is for a block and never for a row of Slurm's table. */
    public static List<Setting.Value<?>> forcedBy(Cluster cluster) {
        return cluster.torus() == null
                ? List.of()
                : List.of(Settings.RESERVING.is(Reserving.RESOURCES), Settings.SHARE_NODES.is(false));
    }

    /** This policy as it acts on a machine. */
    public Policy on(Cluster cluster) {
        Policy acting = this;
        for (Setting.Value<?> value : forcedBy(cluster)) {
            acting = acting.with(value);
        }
        return acting;
    }
}

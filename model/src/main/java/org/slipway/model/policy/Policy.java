package org.slipway.model.policy;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;

/** A value for every setting, and the preset that they were last taken from. */
public final class Policy {
    private final Preset preset;
    private final Map<String, Object> values;

    private Policy(Preset preset, Map<String, Object> values) {
        this.preset = preset;
        this.values = values;
    }

    public static Policy of(Preset preset) {
        Map<String, Object> values = new HashMap<>();
        Settings.ALL.forEach(setting -> values.put(setting.key(), setting.fallback()));
        preset.differences().forEach(value -> values.put(value.setting().key(), value.value()));
        return new Policy(preset, values);
    }

    public Preset preset() {
        return preset;
    }

    public <T> T get(Setting<T> setting) {
        return setting.domain().type().cast(requireNonNull(values.get(setting.key())));
    }

    public <T> Setting.Value<T> value(Setting<T> setting) {
        return setting.is(get(setting));
    }

    public Policy with(Setting.Value<?> value) {
        Map<String, Object> changed = new HashMap<>(values);
        changed.put(value.setting().key(), value.value());
        return new Policy(preset, changed);
    }

    /** This policy with another's preset, and its values for the settings that presets set. */
    public Policy planningLike(Policy other) {
        Map<String, Object> changed = new HashMap<>(values);
        Preset.SETTINGS.forEach(setting -> changed.put(setting.key(), other.get(setting)));
        return new Policy(other.preset, changed);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Policy that && preset == that.preset && values.equals(that.values);
    }

    @Override
    public int hashCode() {
        return Objects.hash(preset, values);
    }

    @Override
    public String toString() {
        return preset.key() + Settings.ALL.stream().map(this::value).toList();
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

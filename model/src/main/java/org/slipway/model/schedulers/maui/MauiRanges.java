package org.slipway.model.schedulers.maui;

import java.util.Map;
import java.util.Optional;
import org.slipway.model.policy.Bounds;
import org.slipway.model.policy.Ranges;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;

/** What Maui 3.3 takes. Where a setting is not here, it takes all that Slipway does. */
public record MauiRanges() implements Ranges {
    /** Its tables of reservations and of usage have these sizes compiled in. */
    private static final long MOST_RESERVATIONS = 1024;

    private static final long MOST_WINDOWS = 24;

    private static final Map<Setting<?>, Bounds> BOUNDS = Map.of(
            Settings.DEPTH, Bounds.of(0, MOST_RESERVATIONS),
            MauiSettings.SHARE_WINDOWS, Bounds.of(1, MOST_WINDOWS));

    @Override
    public String scheduler() {
        return "Maui";
    }

    @Override
    public Optional<Bounds> bounds(Setting<?> setting) {
        return Optional.ofNullable(BOUNDS.get(setting));
    }

    @Override
    public Optional<String> objection(Setting.Value<?> value) {
        // The weights of the components are read as text, and so escape this.
        boolean ofPart = MauiSettings.WEIGHTS.entrySet().stream()
                .anyMatch(weight ->
                        weight.getKey().parent() != null && weight.getValue().equals(value.setting()));
        return Optional.of("Maui takes -1 for a number that it could not read")
                .filter(any -> ofPart && value.value().equals(-1L));
    }
}

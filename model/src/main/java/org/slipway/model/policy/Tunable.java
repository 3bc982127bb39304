package org.slipway.model.policy;

import java.util.List;
import java.util.stream.Stream;

/** A setting that is worth tuning, and a few values for it that are far enough apart for a difference to show. */
public record Tunable(Setting<?> setting, List<Setting.Value<?>> values) {
    private static final int WEIGHT_STEP = 4;

    /** The values are as {@code --set} takes them under Slipway's key. */
    public static Tunable of(Setting<?> setting, String... values) {
        return new Tunable(
                setting,
                Stream.of(values)
                        .<Setting.Value<?>>map(text -> setting.parse(setting.key(), text))
                        .toList());
    }

    /** A weight only counts against the others, so it is tried higher and lower than it is. One that a site has left at 0 stays there. */
    public static Tunable weight(Setting<Long> setting, Policy policy) {
        long now = policy.get(setting);
        return new Tunable(
                setting, now == 0 ? List.of() : List.of(setting.is(now / WEIGHT_STEP), setting.is(now * WEIGHT_STEP)));
    }
}

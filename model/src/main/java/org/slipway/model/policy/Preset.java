package org.slipway.model.policy;

import java.util.List;

/** A named set of values for how the scheduler plans. Weights, node sharing and the workload are left as they are. */
public record Preset(String key, List<Setting.Value<?>> values) {
    public static Preset of(String key, Setting.Value<?>... values) {
        return new Preset(key, List.of(values));
    }

    @Override
    public String toString() {
        return key;
    }
}

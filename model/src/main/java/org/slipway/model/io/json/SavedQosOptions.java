package org.slipway.model.io.json;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slipway.model.policy.QosOptions;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;

record SavedQosOptions(
        @Nullable List<String> flags,
        @Nullable Double usageFactor,
        @Nullable Double limitFactor,
        @Nullable Double usageThreshold,
        @Nullable String graceTime,
        @Nullable String exemptTime) {
    static @Nullable SavedQosOptions of(QosOptions options) {
        return options.equals(QosOptions.PLAIN)
                ? null
                : new SavedQosOptions(
                        options.flags().stream().map(Saved::name).toList(),
                        Saved.unless(1.0, options.usageFactor()),
                        Saved.unless(0.0, options.limitFactor()),
                        Saved.unless(0.0, options.usageThreshold()),
                        options.graceTime() == 0 ? null : Durations.exact(options.graceTime()),
                        options.exemptTime() == Times.NONE ? null : Durations.exact(options.exemptTime()));
    }

    QosOptions toOptions() {
        return new QosOptions(
                Saved.list(flags).stream()
                        .map(flag -> Saved.named(QosOptions.Flag.class, flag))
                        .collect(Collectors.toSet()),
                requireNonNullElse(usageFactor, 1.0),
                requireNonNullElse(limitFactor, 0.0),
                requireNonNullElse(usageThreshold, 0.0),
                graceTime == null ? 0 : Saved.duration(graceTime),
                exemptTime == null ? Times.NONE : Saved.duration(exemptTime));
    }
}

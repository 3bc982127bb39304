package org.slipway.model.policy;

import java.util.List;
import java.util.Optional;

/** What one real scheduler takes for the settings that it has. Advice, sliders, sweeps and exports keep within it. */
public interface Ranges {
    /** Of a textbook policy, which takes whatever can be rehearsed. */
    Ranges ANY = new Ranges() {
        @Override
        public String scheduler() {
            return "Slipway";
        }

        @Override
        public Optional<Bounds> bounds(Setting<?> setting) {
            return Optional.empty();
        }
    };

    String scheduler();

    /** Empty for a setting that is no number, or that the scheduler lacks. */
    Optional<Bounds> bounds(Setting<?> setting);

    /** Why it would not take a value that is within its bounds, if it would not. */
    default Optional<String> objection(Setting.Value<?> value) {
        return Optional.empty();
    }

    /** Why the scheduler would not take a value, if it would not. */
    default Optional<String> cause(Setting.Value<?> value) {
        Optional<String> cause = objection(value);
        if (cause.isEmpty()
                && value.value() instanceof Long number
                && value.setting().domain() instanceof Domain.Range range) {
            cause = bounds(value.setting())
                    .filter(bounds -> !bounds.admit(number))
                    .map(bounds -> scheduler() + " takes only " + bounds.describe(range));
        }
        return cause;
    }

    /** The same after the setting and its value. */
    default Optional<String> refusal(Setting.Value<?> value) {
        return cause(value).map(text -> value + ": " + text);
    }

    /** The value nearest to a number that the scheduler takes, rounded up. */
    default Setting.Value<Long> atLeast(Setting<Long> setting, long number) {
        return setting.is(bounds(setting).map(bounds -> bounds.atLeast(number)).orElse(number));
    }

    /** Those of a slider's stops that the scheduler takes. */
    default List<Long> stops(Setting<?> setting, Domain.Range range) {
        return range.stops().stream()
                .filter(stop ->
                        bounds(setting).map(bounds -> bounds.admit(stop)).orElse(true))
                .toList();
    }
}

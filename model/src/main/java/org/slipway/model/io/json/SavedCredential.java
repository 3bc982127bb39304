package org.slipway.model.io.json;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slipway.model.policy.Credential;
import org.slipway.model.policy.Throttle;

/** One of Maui's credentials. Its limits have Maui's names. */
record SavedCredential(
        @Nullable String kind,
        @Nullable String name,
        @Nullable Long priority,
        @Nullable String target,
        @Nullable Double usage,
        @Nullable Map<String, String> limits) {

    static SavedCredential of(Credential credential) {
        Map<String, String> limits = new LinkedHashMap<>();
        credential.throttles().forEach(throttle -> limits.put(Saved.name(throttle.kind()), throttle.text()));
        Long priority = Saved.unless(0L, credential.priority());
        String target = Objects.toString(credential.target(), "");
        Double usage = Saved.unless(0.0, credential.usage());
        return new SavedCredential(credential.kind().key(), credential.name(), priority, target, usage, limits);
    }

    Credential toCredential() {
        return new Credential(
                Saved.named(Credential.Kind.class, Saved.needed(kind, "kind")),
                Saved.needed(name, "name"),
                Objects.requireNonNullElse(priority, 0L),
                target == null ? null : Credential.Target.parse(target),
                Objects.requireNonNullElse(usage, 0.0),
                Objects.requireNonNullElse(limits, Map.<String, String>of()).entrySet().stream()
                        .map(limit ->
                                Throttle.parse(Saved.named(Throttle.Kind.class, limit.getKey()), limit.getValue()))
                        .toList());
    }
}

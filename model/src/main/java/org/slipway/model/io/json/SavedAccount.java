package org.slipway.model.io.json;

import static java.util.Objects.requireNonNullElse;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Domain;
import org.slipway.model.policy.Limit;
import org.slipway.model.policy.Preemption;

/** An association or, if it has {@code qos}, a quality of service. A limit is keyed as in {@code user.cores}. */
record SavedAccount(
        @Nullable String qos,
        @Nullable String account,
        @Nullable String user,
        @Nullable String parent,
        @Nullable Long shares,
        @Nullable Double usage,
        @Nullable Long priority,
        @Nullable Map<String, Long> limits,
        @Nullable List<String> preempts,
        @Nullable String whenPreempted) {
    private static final Domain.Choice<Preemption> MODES = new Domain.Choice<>(Preemption.class);
    private static final Domain.Choice<Limit.Scope> SCOPES = new Domain.Choice<>(Limit.Scope.class);
    private static final Domain.Choice<Limit.Measure> MEASURES = new Domain.Choice<>(Limit.Measure.class);

    static List<SavedAccount> of(Accounting accounting) {
        return Stream.concat(
                        accounting.associations().stream()
                                .map(one -> new SavedAccount(
                                        null,
                                        one.account(),
                                        one.user(),
                                        one.parent(),
                                        Saved.unless(1L, one.shares()),
                                        Saved.unless(0.0, one.usage()),
                                        Saved.unless(0L, one.priority()),
                                        saved(one.limits()),
                                        null,
                                        null)),
                        accounting.qualities().stream()
                                .map(one -> new SavedAccount(
                                        one.name(),
                                        null,
                                        null,
                                        null,
                                        null,
                                        null,
                                        Saved.unless(0L, one.priority()),
                                        saved(one.limits()),
                                        one.preempts(),
                                        Optional.ofNullable(one.whenPreempted())
                                                .map(MODES::format)
                                                .orElse(null))))
                .toList();
    }

    private static Map<String, Long> saved(List<Limit> limits) {
        Map<String, Long> saved = new LinkedHashMap<>();
        limits.forEach(limit ->
                saved.put(SCOPES.format(limit.scope()) + "." + MEASURES.format(limit.measure()), limit.most()));
        return saved;
    }

    /** As an accounting with this one entry. */
    Accounting toAccounting() {
        List<Limit> own = requireNonNullElse(limits, Map.<String, Long>of()).entrySet().stream()
                .map(limit -> {
                    String[] parts = limit.getKey().split("\\.", 2);
                    return new Limit(SCOPES.parse(parts[0]), MEASURES.parse(parts[parts.length - 1]), limit.getValue());
                })
                .toList();
        if (qos != null) {
            return new Accounting(
                    List.of(),
                    List.of(new Accounting.Qos(
                            qos,
                            requireNonNullElse(priority, 0L),
                            own,
                            Saved.list(preempts),
                            whenPreempted == null ? null : MODES.parse(whenPreempted))));
        }
        return new Accounting(
                List.of(new Accounting.Association(
                        Saved.needed(account, "account"),
                        Saved.text(user),
                        Saved.text(parent),
                        requireNonNullElse(shares, 1L),
                        requireNonNullElse(usage, 0.0),
                        requireNonNullElse(priority, 0L),
                        own)),
                List.of());
    }
}
